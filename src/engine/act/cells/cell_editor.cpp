#include "engine/act/cells/cell_editor.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/cells/range_selection.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/perform.hpp"
#include "engine/read/selection.hpp"
#include "platform/conventions.hpp"
#include "view/grid.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Returns whether a field lies over the cell and has the focus. The field may be in no tree.
bool is_editor_open(Session& session, const ResolvedTarget& cell, ChangeWatch& watch) {
  watch.wait(session.deadline.within(session.timing.quiet));
  const WindowSnapshot now =
      session.read(cell.snapshot.window, {.target = cell.control().native_id});
  const NodeIndex focused = focused_control(now.tree());
  const bool is_in_tree = focused != no_node && field_roles.has(now.tree()[focused].role) &&
                          !is_data_cell(now.tree()[focused]);
  const std::optional<Rect> editor =
      is_in_tree ? now.tree()[focused].bounds : watch.newly_focused_field(session.deadline);
  const NodeIndex self = now.find(cell.control().native_id);
  const std::optional<Rect>& place =
      self == no_node ? cell.control().bounds : now.tree()[self].bounds;
  return editor && place && intersection(*editor, *place).height * 2 > place->height;
}

/// Returns the watch that knows the editor.
std::unique_ptr<ChangeWatch> open_editor(Session& session, const ResolvedTarget& cell) {
  const Preparation preparation(session.sent_mark());
  const Window& window = cell.snapshot.window;
  raise_for_input(session, window);
  const std::vector<std::string> actions =
      session.accessibility().native_actions(window, cell.control(), session.deadline);
  std::unique_ptr<ChangeWatch> watch = session.accessibility().watch(window, session.deadline);
  if (std::ranges::find(actions, "edit") != actions.end()) {
    // That action of GTK 3 opens no editor, but a click on the current cell does.
    perform(session, cell, Operation::Focus);
    click_on(session, cell);
  } else {
    click_on(session, cell);
    press_keys(session, window, {chord_for(EditingCommand::EditCell)});
  }
  if (poll_until(session, [&] { return is_editor_open(session, cell, *watch); })) return watch;
  throw Error(Code::NotInvokable,
              formatted("{} opened no editor, so nothing was typed", short_label(cell.element())),
              "the cell may be read-only or protected; if a dialog edits its row, `click` the row");
}

}  // namespace

SentAction type_into_cell(Session& session, const ResolvedTarget& cell, const std::string& text) {
  const ResolvedTarget grid = grid_around(session, cell);
  const CellRange place = place_of_cell(cell);
  const std::string old = text_of_cell(cell.snapshot.named, cell.node);
  if (old == text) return {};
  const std::unique_ptr<ChangeWatch> watch = open_editor(session, cell);
  std::vector<Chord> keys = keystrokes_for(text);
  // Delete removes what the editor may have completed, or else all of the old text.
  keys.push_back({{}, NamedKey::Delete});
  keys.insert(keys.begin(), Chord{{shortcut_modifier()}, U'a'});
  keys.push_back({{}, NamedKey::Enter});
  press_keys(session, cell.snapshot.window, keys);
  std::string held = old;
  bool has_dialog = false;
  poll_until(session, [&] {
    has_dialog = !session.platform().windows().has_keyboard(cell.snapshot.window, session.deadline);
    if (has_dialog) return true;
    const ResolvedTarget now =
        cell_at(session, grid, place.rows.begin, place.columns.value_or(Span{}).begin);
    return (held = text_of_cell(now.snapshot.named, now.node)) != old;
  });
  const std::string holds =
      formatted("{} holds {}", to_string(place), quote(elide_middle(held, 80)));
  if (held == old && !has_dialog) {
    // The next click would otherwise hand the refused text to the program.
    if (is_editor_open(session, cell, *watch))
      press_keys(session, cell.snapshot.window, {Chord{{}, NamedKey::Escape}});
    throw Error(Code::Failed, "the program did not take the value: " + holds,
                "check the value's form and range")
        .after_delivery();
  }
  if (held != text && !has_dialog)
    session.notes.push_back(holds + ": the program has changed the value, or has sorted the rows");
  return {.via = Via::Keyboard, .has_changed = true, .committed = true};
}

}  // namespace deskhand
