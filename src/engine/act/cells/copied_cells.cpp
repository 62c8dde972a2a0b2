#include "engine/act/cells/copied_cells.hpp"

#include "base/format.hpp"
#include "engine/act/cells/range_selection.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/locks.hpp"
#include "engine/act/perform.hpp"
#include "engine/desktop/clipboard.hpp"
#include "engine/read/selection.hpp"
#include "platform/conventions.hpp"
#include "view/render.hpp"

namespace deskhand {

std::string copy_cells(Session& session, const ResolvedTarget& sheet, const CellRange& range) {
  const Window& window = sheet.snapshot.window;
  if (!is_headed(session) && !is_real_input_automatic(session)) {
    throw Error(Code::NotInvokable,
                formatted("{} tells what its numbers look like only when they are copied",
                          short_label(sheet.element())))
        .or_headed();
  }
  session.policy.require_writable("read --as shown");
  require_real_input(session.context.input, window);
  require_usable(sheet);
  ActionLocks locks(session);
  locks.lock_input();
  locks.lock_program(window);
  // Copying changes nothing that a repeat could harm.
  const Preparation preparation(session.sent_mark());
  const std::optional<std::vector<CellRange>> selected = selected_ranges(session, sheet);
  const auto put_back = [&] {
    if (selected && !selected->empty())
      try_step(session, [&] { select_cells(session, sheet, selected->front()); });
  };
  std::optional<Clip> copy;
  try {
    raise_for_input(session, window);
    select_cells(session, sheet, range);
    with_borrowed_clipboard(session, [&] {
      write_clipboard(session, Clip{});
      press_keys(session, window, {Chord{{shortcut_modifier()}, U'c'}});
      poll_until(session, [&] {
        copy = read_clipboard(session, ClipFormat::Text);
        return copy && !copy->bytes.empty();
      });
    });
  } catch (const Error&) {
    put_back();
    throw;
  }
  put_back();
  if (copy && !copy->bytes.empty()) return copy->bytes;
  throw Error(Code::Failed, "the program did not copy the cells", "leave out --as shown");
}

}  // namespace deskhand
