#include "engine/act/cells/pasted_cells.hpp"

#include "base/text.hpp"
#include "engine/act/cells/range_selection.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/perform.hpp"
#include "engine/desktop/clipboard.hpp"
#include "engine/read/grids.hpp"
#include "engine/read/selection.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

/// A paste starts at the selection, so nothing but the corner may be selected.
bool move_cursor(Session& session, const ResolvedTarget& sheet, const CellRange& corner) {
  const Preparation preparation(session.sent_mark());
  raise_for_input(session, sheet.snapshot.window);
  perform(session,
          cell_at(session, sheet, corner.rows.begin, corner.columns.value_or(Span{}).begin),
          Operation::Focus);
  return poll_until(session,
                    [&] { return selected_ranges(session, sheet) == std::vector{corner}; });
}

/// A dialog of the program's other documents does not count.
std::optional<Window> dialog_over(Session& session, const Window& window) {
  for (const Window& other : family_of(window, session.windows({.process = window.process}))) {
    if (other.ref != window.ref && other.modal) return other;
  }
  return std::nullopt;
}

/// A paste opens a dialog if the desktop has converted the line ends.
void dismiss_dialog(Session& session, const Window& window) {
  const std::optional<Window> dialog = dialog_over(session, window);
  if (!dialog) return;
  session.platform().windows().send(*dialog, WindowCommand::Close, session.deadline);
  if (!poll_until(session, [&] { return !dialog_over(session, window); }))
    throw Error(Code::Blocked, "the program asks about the pasted cells in a dialog")
        .after_delivery();
}

}  // namespace

bool should_paste(Session& session, const ResolvedTarget& sheet, const CellBlock& block) {
  // A number is set about ten times as fast as a text.
  constexpr std::size_t cost_of_text = 10;
  constexpr std::size_t min_cost = 400;
  std::size_t cost = 0;
  for (const std::vector<std::string>& row : block) {
    for (const std::string& text : row) {
      if (can_be_pasted(text)) cost += parse_number(text) ? 1 : cost_of_text;
    }
  }
  return cost >= min_cost && sheet.control().traits.has(Trait::TakesPastedRows) &&
         (is_headed(session) || is_real_input_automatic(session));
}

bool can_be_pasted(std::string_view text) {
  // A quote may join a cell to the next cell.
  return !trim(text).empty() && text.find_first_of("\t\r\n\"") == std::string_view::npos;
}

bool paste_cells(Session& session, const ResolvedTarget& sheet, const CellRange& corner,
                 const CellBlock& texts, const WatchedCell& watched) {
  const Window& window = sheet.snapshot.window;
  Clip clip{.keeps_line_ends = true};
  for (const std::vector<std::string>& row : texts) clip.bytes += join(row, "\t") + '\r';
  bool is_sent = false;
  bool is_pasted = false;
  try {
    if (!move_cursor(session, sheet, corner)) return false;
    with_borrowed_clipboard(session, [&] {
      write_clipboard(session, clip);
      is_sent = true;
      press_keys(session, window, {Chord{{shortcut_modifier()}, U'v'}},
                 FocusMay::MoveWithinProgram);
      poll_until(session, [&] {
        is_pasted =
            read_cells(session, sheet, watched.place).rows.at(0).at(0) != watched.text_before;
        return is_pasted || dialog_over(session, window);
      });
    });
  } catch (const Error&) {
    // The owner's policy may keep the clipboard from us, for example.
    if (is_sent) throw;
    session.deadline.check();
  }
  if (is_sent && !is_pasted) dismiss_dialog(session, window);
  return is_pasted;
}

}  // namespace deskhand
