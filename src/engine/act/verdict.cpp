#include "engine/act/verdict.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/pointer.hpp"
#include "engine/refs/refs.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

const Node* target_now(const ResolvedTarget& target, const SettledState& after) {
  if (!target.ref || !after.snapshot) return nullptr;
  const NodeIndex node = after.snapshot->find(target.control().native_id);
  return node == no_node ? nullptr : &after.snapshot->tree()[node];
}

bool is_same_value(const Node& node, std::string held, std::string wanted) {
  // Toolkits store line breaks in their own way.
  std::erase(held, '\r');
  std::erase(wanted, '\r');
  if (held == wanted) return true;
  const std::optional<double> number = parse_number(wanted);
  return (Roles{Role::Slider, Role::Spinner}.has(node.role) || node.column) && number &&
         number == parse_number(split(held, ' ').front());
}

std::set<std::string> inner_dialogs(const Tree& tree) {
  std::set<std::string> keys;
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    const Node& node = tree[index];
    if (node.role == Role::Window && !node.states.has(State::Offscreen) &&
        !node.traits.has(Trait::Hidden)) {
      keys.insert(node.native_id.key);
    }
  }
  return keys;
}

Effect effect_of(const ResolvedTarget& target, const SettledState& after) {
  const std::set<std::string> were = inner_dialogs(target.snapshot.tree());
  const std::set<std::string> are = after.snapshot ? inner_dialogs(after.snapshot->tree()) : were;
  const auto is_dialog = [](const Window& window) { return window.kind == WindowKind::Dialog; };
  const auto is_window = [](const Window& window) { return window.kind != WindowKind::Popup; };
  if (std::ranges::any_of(after.opened, is_dialog) || !std::ranges::includes(were, are)) {
    return Effect::Dialog;
  }
  if (std::ranges::any_of(after.closed, is_window) || were != are) return Effect::Closed;
  if (after.changed || !after.opened.empty() || !after.closed.empty()) return Effect::Changed;
  return after.silent ? Effect::Pending : Effect::Unchanged;
}

/// Returns the key and the content digest of each other row that is on screen beside `row`.
std::vector<std::pair<std::string, Digest>> other_rows(const WindowSnapshot& snapshot,
                                                       NodeIndex row) {
  const Tree& tree = snapshot.tree();
  std::vector<std::pair<std::string, Digest>> rows;
  for (const NodeIndex sibling : tree[tree[row].parent].children) {
    if (sibling != row && row_roles.has(tree[sibling].role) &&
        !tree[sibling].states.has(State::Offscreen)) {
      rows.emplace_back(tree[sibling].native_id.key, snapshot.fingerprints[sibling].row);
    }
  }
  return rows;
}

/// A row's content changes when the row is edited, and also when a recycling list gives the row
/// another record, as after a Delete. In the second case the rows after it change too. So the refs
/// are kept if no other row has changed, except in the last row, where the two cases look alike.
void keep_refs_of_edited_row(Session& session, const ResolvedTarget& target,
                             const WindowSnapshot& after, bool holds_our_value) {
  const WindowSnapshot& before = target.snapshot;
  const NodeIndex row = before.tree().enclosing(target.node, row_roles);
  if (row == no_node) return;
  const NodeIndex row_now = after.find(before.tree()[row].native_id);
  if (row_now == no_node || before.fingerprints[row].row == after.fingerprints[row_now].row) return;
  const auto others = other_rows(before, row);
  const bool is_last = others.empty() || before.by_key.at(others.back().first) < row;
  // A sheet's cell is known by its address, and formulas in other rows may change with the cell.
  const bool is_sheets_cell = holds_our_value && is_in_sheet(before.tree(), row);
  if (is_sheets_cell || (others == other_rows(after, row_now) && (holds_our_value || !is_last))) {
    carry_row_refs(session, before, after, row);
  }
}

/// Returns whether the field holds what was set. A value that the program reworded gets a note.
bool read_back(Session& session, const ResolvedTarget& target, const Node& now,
               const std::string& wanted, Effect effect) {
  if (now.states.has(State::Password) || !now.value) return true;
  const std::string held =
      now.value_length > max_node_value_length
          ? session.accessibility().read_value(target.snapshot.window, now, session.deadline)
          : *now.value;
  if (is_same_value(now, held, wanted)) return true;
  if (now.column && wanted.starts_with('=') && !held.empty()) {
    session.notes.push_back(
        formatted("{} shows {}", short_label(target.element()), quote(elide_middle(held, 80))));
    return true;
  }
  const std::string holds =
      formatted("{} holds {}", short_label(target.element()),
                now.traits.has(Trait::MaybeMasked) ? formatted("{} characters", now.value_length)
                                                   : quote(elide_middle(held, 80)));
  if (now.value == target.control().value && effect != Effect::Dialog) {
    throw Error(Code::Failed, formatted("the program did not take the value: {}", holds),
                "check the value's form and range")
        .or_headed()
        .after_delivery();
  }
  session.notes.push_back(holds + ", which is not exactly what was set");
  return false;
}

}  // namespace

bool is_complete(const ResolvedTarget& target, const SentAction& sent, const SettledState& after) {
  if (!after.opened.empty() || !after.closed.empty()) return true;
  if (sent.closes) return false;
  const Node* now = target_now(target, after);
  if (now != nullptr && sent.expected_state)
    return now->states.has(sent.expected_state->state) == sent.expected_state->on;
  if (now != nullptr && sent.value) {
    if (!now->value || is_same_value(*now, *now->value, *sent.value)) return true;
    return sent.via != Via::Keyboard && now->value != target.control().value;
  }
  return after.changed || sent.has_changed;
}

bool seems_ignored(const ResolvedTarget& target, const SentAction& sent,
                   const SettledState& after) {
  const Node* now = target_now(target, after);
  if (now == nullptr || after.silent || is_complete(target, sent, after)) return false;
  return sent.expected_state || (sent.value && now->value == target.control().value);
}

Effect judge(Session& session, const ResolvedTarget& target, const SentAction& sent,
             const SettledState& after) {
  Effect effect = effect_of(target, after);
  if (effect == Effect::Unchanged && sent.has_changed) effect = Effect::Changed;
  if (effect == Effect::Unchanged && sent.pixels &&
      sent.pixels != pixels_of(session, target.snapshot.window)) {
    effect = Effect::Changed;
    session.notes.emplace_back("only its pixels changed, which `capture` shows");
  }
  const Node* now = target_now(target, after);
  if (now == nullptr || !after.snapshot || sent.via == Via::Nothing) return effect;
  const bool holds_our_value = sent.value && read_back(session, target, *now, *sent.value, effect);
  if (sent.value && effect == Effect::Unchanged) {
    if (now->value != target.control().value) effect = Effect::Changed;
    if (now->states.has(State::Password)) {
      session.notes.emplace_back("a password field cannot be read back, so no change shows");
    }
  }
  if (sent.expected_state &&
      now->states.has(sent.expected_state->state) != sent.expected_state->on) {
    const std::string state =
        formatted("{} is {}{}", short_label(target.element()),
                  sent.expected_state->on ? "not " : "still ", name_of(sent.expected_state->state));
    // A dialog may be asking first, and a silent program may yet get to it.
    if (effect == Effect::Unchanged ||
        (effect == Effect::Changed && sent.expected_state->state != State::Focused)) {
      const bool was_real = sent.via == Via::Pointer || sent.via == Via::Keyboard;
      throw Error(
          Code::Failed, "the program ignored the request: " + state,
          was_real ? "see what it did with `snapshot`" : "add --headed to use the real pointer")
          .after_delivery();
    }
    session.notes.push_back(state);
  }
  if (effect == Effect::Unchanged && now->role == Role::MenuItem && sent.via != Via::Pointer) {
    session.notes.emplace_back(
        "the item was pressed; not all programs tell whether an item is checked");
  }
  keep_refs_of_edited_row(session, target, *after.snapshot, holds_our_value);
  return effect;
}

}  // namespace deskhand
