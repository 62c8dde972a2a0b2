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

/// Most toolkits leave the editor out of the tree, so that no control has the focus.
bool is_editor_open(Session& session, const ResolvedTarget& grid) {
  const ResolvedTarget now = reread(session, grid, {});
  const Tree& tree = now.snapshot.tree();
  const NodeIndex focused = focused_control(tree);
  if (!session.platform().windows().has_keyboard(grid.snapshot.window, session.deadline))
    return false;
  if (focused == no_node) return true;
  const bool is_new = grid.snapshot.find(tree[focused].native_id) == no_node;
  return is_new ? field_roles.has(tree[focused].role)
                : tree.is_within(focused, now.node) && !now.control().states.has(State::Focused) &&
                      grid.control().states.has(State::Focused);
}

void open_editor(Session& session, const ResolvedTarget& cell) {
  const Preparation preparation(session.sent_mark());
  const Window& window = cell.snapshot.window;
  raise_for_input(session, window);
  const std::vector<std::string> actions =
      session.accessibility().native_actions(window, cell.control(), session.deadline);
  const bool has_action = std::ranges::find(actions, "edit") != actions.end();
  // A click on the current cell would start an edit by itself in a table that has this action.
  if (has_action) {
    perform(session, grid_around(session, cell), Operation::Focus);
  } else {
    click_on(session, cell);
  }
  const std::optional<ResolvedTarget> grid =
      watch_control(session, grid_around(session, cell), session.timing.activation, holds_focus);
  if (grid && holds_focus(*grid)) {
    if (has_action) {
      perform(session, reread(session, cell, {}), Operation::RunNativeAction, "edit");
    } else {
      press_keys(session, window, {Chord{{}, FunctionKey{2}}});
    }
    if (poll_until(session, [&] { return is_editor_open(session, *grid); })) return;
  }
  throw Error(Code::NotInvokable,
              formatted("{} opened no editor, so nothing was typed", short_label(cell.element())),
              "the cell may be read-only; if a dialog edits its row, `click` the row");
}

}  // namespace

SentAction type_into_cell(Session& session, const ResolvedTarget& cell, const std::string& text) {
  const ResolvedTarget grid = grid_around(session, cell);
  const CellRange place = place_of_cell(cell);
  const std::string old = text_of_cell(cell.snapshot.named, cell.node);
  if (old == text) return {};
  open_editor(session, cell);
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
    throw Error(Code::Failed, "the program did not take the value: " + holds,
                "check the value's form and range")
        .after_delivery();
  }
  if (held != text && !has_dialog)
    session.notes.push_back(holds + ": the program has changed the value, or has sorted the rows");
  return {.via = Via::Keyboard, .has_changed = true, .committed = true};
}

}  // namespace deskhand
