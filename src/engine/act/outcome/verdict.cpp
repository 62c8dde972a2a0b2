#include "engine/act/outcome/verdict.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/outcome/edited_record.hpp"
#include "engine/act/outcome/read_back.hpp"
#include "model/trait.hpp"
#include "view/states.hpp"

namespace deskhand {
namespace {

const Node* target_now(const ResolvedTarget& target, const SettledState& after) {
  if (!target.ref || !after.snapshot) return nullptr;
  const NodeIndex node = after.snapshot->find(target.control().native_id);
  return node == no_node ? nullptr : &after.snapshot->tree()[node];
}

/// A spin box or a combo box passes the focus on to its field.
bool has_expected_state(const Node& now, const SettledState& after, const ExpectedState& expected) {
  const bool has_focused_part =
      expected.state == State::Focused && Roles{Role::Spinner, Role::ComboBox}.has(now.role) &&
      after.snapshot &&
      has_focus_inside(after.snapshot->tree(), after.snapshot->find(now.native_id));
  return (now.states.has(expected.state) || has_focused_part) == expected.on;
}

/// A browser may take a page's controls out of its tree before it adds the page's modal dialog.
bool is_page_emptied(const ResolvedTarget& target, const SettledState& after) {
  if (!target.ref || !after.snapshot) return false;
  const Tree& earlier = target.snapshot.tree();
  const NodeIndex was = earlier.enclosing(target.node, {Role::Document});
  if (was == no_node || was == target.node) return false;
  const NodeIndex page = after.snapshot->find(earlier[was].native_id);
  if (page == no_node) return false;
  const Tree& tree = after.snapshot->tree();
  const NodeIndex end = tree.subtree_end(page);
  for (NodeIndex index = page + 1; index < end; ++index) {
    const Node& node = tree[index];
    if (!node.states.has(State::Offscreen) &&
        (is_control(node) || !after.snapshot->named.names[index].empty()))
      return false;
  }
  return true;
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

/// A click gives most controls the focus. It may have missed if nothing at all happened, or if a
/// neighbour of the target has got the focus instead.
bool may_have_missed(const ResolvedTarget& target, const WindowSnapshot& after, Effect effect) {
  const Tree& tree = after.tree();
  const NodeIndex self = after.find(target.control().native_id);
  if (!tree[self].traits.has(Trait::PositionIsEstimated) || target.pointer ||
      !after.window.focused || tree[self].states.has(State::Focused) ||
      has_focus_inside(tree, self))
    return false;
  return effect == Effect::Unchanged ||
         std::ranges::any_of(tree[tree[self].parent].children, [&](NodeIndex neighbour) {
           const NodeIndex was = target.snapshot.find(tree[neighbour].native_id);
           return tree[neighbour].role == tree[self].role &&
                  tree[neighbour].states.has(State::Focused) && was != no_node &&
                  !target.snapshot.tree()[was].states.has(State::Focused);
         });
}

/// A selection that appears or goes because the focus has moved does not count.
bool has_text_selection_changed(const WindowSnapshot& before, const WindowSnapshot& after) {
  return std::ranges::any_of(after.tree().nodes, [&](const Node& now) {
    const NodeIndex was = now.states.has(State::Focused) ? before.find(now.native_id) : no_node;
    return was != no_node && before.tree()[was].states.has(State::Focused) &&
           before.tree()[was].selected_text != now.selected_text;
  });
}

/// Returns how the other items of the target's list break the mode of a selection, if they do.
std::optional<std::string> fault_of_other_items(const ResolvedTarget& target,
                                                const SentAction& sent,
                                                const WindowSnapshot& after) {
  const Tree& before = target.snapshot.tree();
  const NodeIndex list = sent.selection ? before.enclosing(target.node, collection_roles) : no_node;
  for (NodeIndex was = list + 1; list != no_node && before.is_within(was, list); ++was) {
    const NodeIndex now = after.find(before[was].native_id);
    const bool is_own_part = was == target.node || before[was].parent == target.node ||
                             was == before[target.node].parent;
    if (now == no_node || is_own_part || before[was].role != target.control().role ||
        before[was].column.has_value() != target.control().column.has_value() ||
        !before[was].states.has(State::Selected))
      continue;
    const bool is_selected = after.tree()[now].states.has(State::Selected);
    const bool follows_row =
        target.control().column && before[was].parent == target.control().parent;
    if (is_selected == (sent.selection != SelectMode::Only) || follows_row) continue;
    return formatted("{} is {} selected", quote(elide_middle(after.named.names[now], 60)),
                     is_selected ? "still" : "no longer");
  }
  return std::nullopt;
}

void require_other_items(const ResolvedTarget& target, const SentAction& sent,
                         const WindowSnapshot& after) {
  const std::optional<std::string> fault = fault_of_other_items(target, sent, after);
  if (!fault) return;
  throw Error(Code::Failed, formatted("the selection is not as asked: {}", *fault),
              sent.selection == SelectMode::Only ? "take that item out with `select --remove`"
                                                 : "the list may allow only one selected item")
      .after_delivery();
}

/// A field for addresses or tags turns its text into a token beside the field, and is empty again.
/// Returns that token.
NodeIndex token_made_of(const std::string& text, const ResolvedTarget& target,
                        const WindowSnapshot& after) {
  const Tree& tree = after.tree();
  const NodeIndex field = after.find(target.control().native_id);
  const std::string start =
      fold_case(trim(std::string_view(text).substr(0, text.find_first_of(",;"))));
  if (tree[field].value != "" || tree[field].column || start.empty()) return no_node;
  const NodeIndex parent = tree[whole_field(tree, field)].parent;
  const NodeIndex around = parent == 0 ? 0 : tree[parent].parent;
  for (NodeIndex node = around + 1; tree.is_within(node, around); ++node) {
    const std::string name = fold_case(after.named.names[node]);
    // A message about the text would go on with more words.
    const bool is_token =
        name.starts_with(start) &&
        (name.size() == start.size() ||
         (is_control(tree[node]) && !std::isalnum(static_cast<unsigned char>(name[start.size()]))));
    if (is_token && target.snapshot.find(tree[node].native_id) == no_node) return node;
  }
  return no_node;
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

bool has_other_content(const Node& now, const Node& before) {
  return now.value != before.value ||
         now.traits.has(Trait::FormulaWithoutText) != before.traits.has(Trait::FormulaWithoutText);
}

}  // namespace

bool is_complete(const ResolvedTarget& target, const SentAction& sent, const SettledState& after) {
  if (!after.opened.empty() || !after.closed.empty()) return true;
  if (sent.closes) return false;
  const Node* now = target_now(target, after);
  if (now != nullptr && sent.expected_state)
    return has_expected_state(*now, after, *sent.expected_state) &&
           !fault_of_other_items(target, sent, *after.snapshot);
  if (now != nullptr && sent.value) {
    if (is_password_cut(*now, sent)) return false;
    if (!now->value || is_same_value(*now, *now->value, *sent.value)) return true;
    const bool has_new_formula = now->traits.has(Trait::FormulaWithoutText) &&
                                 !target.control().traits.has(Trait::FormulaWithoutText);
    return sent.via != Via::Keyboard && (now->value != target.control().value || has_new_formula);
  }
  if (after.snapshot && has_text_selection_changed(target.snapshot, *after.snapshot)) return true;
  return (after.changed || sent.has_changed) && !is_page_emptied(target, after);
}

bool seems_ignored(const ResolvedTarget& target, const SentAction& sent,
                   const SettledState& after) {
  const Node* now = target_now(target, after);
  if (now == nullptr || after.silent || is_complete(target, sent, after)) return false;
  return sent.expected_state || (sent.value && now->value == target.control().value);
}

Effect judge(Session& session, const ActionRequest& request, const ResolvedTarget& target,
             const SentAction& sent, const SettledState& after) {
  Effect effect = effect_of(target, after);
  if (effect == Effect::Unchanged &&
      (sent.has_changed || (after.snapshot && !sent.committed &&
                            has_text_selection_changed(target.snapshot, *after.snapshot))))
    effect = Effect::Changed;
  if (effect == Effect::Unchanged && sent.pixels &&
      sent.pixels != pixels_of(session, target.snapshot.window)) {
    effect = Effect::Changed;
    session.notes.emplace_back("only its pixels changed, which `capture` shows");
  }
  const Node* now = target_now(target, after);
  if (!after.snapshot || sent.via == Via::Nothing) return effect;
  if (now == nullptr) {
    keep_refs_after_edit(session, request, target, *after.snapshot, false);
    return effect;
  }
  require_whole_password(target, *now, sent);
  const NodeIndex token =
      sent.value ? token_made_of(*sent.value, target, *after.snapshot) : no_node;
  if (token != no_node) {
    session.notes.push_back(formatted("the field is empty again, and has made {} of the text",
                                      quote(elide_middle(after.snapshot->named.names[token], 80))));
  }
  const bool holds_our_value =
      sent.value && token == no_node && read_back(session, target, *now, *sent.value, effect);
  if (sent.value && effect == Effect::Unchanged) {
    if (has_other_content(*now, target.control())) effect = Effect::Changed;
    if (now->states.has(State::Password)) {
      session.notes.emplace_back("a password field cannot be read back, so no change shows");
    }
  }
  if (sent.expected_state && !has_expected_state(*now, after, *sent.expected_state)) {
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
  if (effect != Effect::Dialog) require_other_items(target, sent, *after.snapshot);

  if (request.verb() == Verb::Click && sent.via == Via::Pointer &&
      may_have_missed(target, *after.snapshot, effect)) {
    session.notes.emplace_back(
        "the control did not get the focus, so the click may have missed it: the program does not "
        "tell its exact position, which `capture` shows");
  }
  if (effect == Effect::Unchanged && now->role == Role::MenuItem && sent.via != Via::Pointer) {
    session.notes.emplace_back(
        "the item was pressed; not all programs tell whether an item is checked");
  }
  keep_refs_after_edit(session, request, target, *after.snapshot, holds_our_value);
  return effect;
}

}  // namespace deskhand
