#include "engine/act/route.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/keyboard.hpp"
#include "engine/act/observer.hpp"
#include "engine/act/options.hpp"
#include "engine/act/perform.hpp"
#include "engine/act/pointer.hpp"
#include "engine/act/scrolling.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/frames.hpp"
#include "model/secrets.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

/// Moves `target` to the one control of `role` inside it, if it cannot do `action` itself: an
/// editable combo box's field, or a row's check box.
void turn_to_inner(Session& session, ResolvedTarget& target, Action action, Role role) {
  const Tree& tree = target.snapshot.tree();
  const Node& outer = target.control();
  if (outer.actions.has(action) || (outer.role != Role::ComboBox && !row_roles.has(outer.role)))
    return;
  std::vector<NodeIndex> inner;
  for (NodeIndex node = target.node + 1; tree.is_within(node, target.node); ++node) {
    if (tree[node].role == role &&
        tree.enclosing(node, row_roles) == tree.enclosing(target.node, row_roles))
      inner.push_back(node);
  }
  if (inner.size() != 1) return;
  target.node = inner.front();
  target.ref = issue_ref(session, target.snapshot, target.node).ref;
  require_usable(target);
}

/// A cell of plain text is selected as its row is.
void turn_to_row(Session& session, ResolvedTarget& target) {
  if (!target.control().column || is_control(target.control())) return;
  target.node = target.control().parent;
  target.ref = issue_ref(session, target.snapshot, target.node).ref;
  require_usable(target);
}

SentAction click(Session& session, const ResolvedTarget& target, const Gesture& gesture) {
  if (is_headed(session) || target.pointer || !gesture.is_plain_click())
    return click_on(session, target, gesture);
  const Node& node = target.control();
  if (node.actions.has(Action::Invoke)) {
    return perform(session, target, Operation::Invoke, Via::Invoke);
  }
  if (node.actions.has(Action::Select)) {
    return perform(session, target, Operation::Select, Via::Select);
  }
  if (node.actions.has(Action::Toggle)) {
    return perform(session, target, Operation::Toggle, Via::Toggle);
  }
  if (node.actions.has(Action::Expand)) {
    const bool open = node.states.has(State::Expanded);
    return perform(session, target, open ? Operation::Collapse : Operation::Expand, Via::Expand);
  }
  Error error = only_by_real_input(target, "clicked");
  if (node.actions.has(Action::Fill)) error.hint = "use `fill` or `focus`";
  throw std::move(error);
}

SentAction set_checked(Session& session, const ResolvedTarget& target, std::optional<bool> wanted) {
  const Node& node = target.control();
  const bool is_radio = node.role == Role::RadioButton;
  if (!node.actions.has(Action::Toggle) && node.role != Role::CheckBox && !is_radio) {
    Error error = wrong_verb(target, "checked or unchecked");
    if (node.actions.has(Action::Invoke))
      error.hint = "it does not say that it can be checked; if it can, `click` does it";
    throw std::move(error);
  }
  const bool checked = node.states.has(State::Checked);
  if (wanted == checked && !node.states.has(State::Mixed)) return {};
  if (is_radio && checked) {
    throw Error(
        Code::NotInvokable,
        formatted("{} is a radio button, which cannot be unchecked", short_label(target.element())),
        "select another one of its group");
  }
  SentAction sent;
  if (is_headed(session)) {
    sent = click_on(session, target);
  } else if (node.actions.has(Action::Toggle)) {
    sent = perform(session, target, Operation::Toggle, Via::Toggle);
  } else if (node.actions.has(Action::Select)) {
    sent = perform(session, target, Operation::Select, Via::Select);
  } else {
    throw only_by_real_input(target, "toggled");
  }
  if (wanted) sent.expected_state = {State::Checked, *wanted};
  return sent;
}

SentAction set_expanded(Session& session, const ResolvedTarget& target, bool open) {
  const Node& node = target.control();
  const bool tells = node.states.has_any({State::Expanded, State::Collapsed});
  if (!tells && !node.actions.has(Action::Expand))
    throw wrong_verb(target, "expanded or collapsed");
  if (node.states.has(State::Expanded) == open) return {};
  SentAction sent;
  if (is_headed(session) && !open && Roles{Role::MenuItem, Role::ComboBox}.has(node.role)) {
    press_keys(session, target.snapshot.window, {Chord{{}, NamedKey::Escape}});
    sent.via = Via::Keyboard;
  } else if (is_headed(session)) {
    sent = click_on(session, target);
    if (row_roles.has(node.role)) {
      press_keys(session, target.snapshot.window,
                 {Chord{{}, open ? NamedKey::Right : NamedKey::Left}});
    }
  } else if (node.actions.has(Action::Expand)) {
    sent = perform(session, target, open ? Operation::Expand : Operation::Collapse, Via::Expand);
  } else {
    throw only_by_real_input(target, open ? "expanded" : "collapsed");
  }
  if (tells) sent.expected_state = {State::Expanded, open};
  return sent;
}

SentAction select(Session& session, const ResolvedTarget& target) {
  const Node& node = target.control();
  const bool is_radio = node.role == Role::RadioButton;
  // GTK 4.8 gives its radio buttons the role of check boxes.
  if (node.role == Role::CheckBox) return set_checked(session, target, true);
  if (!node.actions.has(Action::Select) && !row_roles.has(node.role) && !is_radio &&
      node.role != Role::TabItem) {
    Error error = wrong_verb(target, "selected");
    if (node.role == Role::ComboBox || node.role == Role::Tab || collection_roles.has(node.role)) {
      error.hint = formatted("name the option: `select {} OPTION`", target.ref.text());
    }
    throw std::move(error);
  }
  const State state = is_radio ? State::Checked : State::Selected;
  if (node.states.has(state)) return {};
  if (!is_headed(session) && !node.actions.has(Action::Select)) {
    throw only_by_real_input(target, "selected");
  }
  if (row_roles.has(node.role) && !node.traits.has(Trait::InClosedMenu))
    show_if_possible(session, target);
  SentAction sent = is_headed(session) ? click_on(session, reread(session, target, {}))
                                       : perform(session, target, Operation::Select, Via::Select);
  if (node.role != Role::MenuItem && !node.traits.has(Trait::SelectionNotReported))
    sent.expected_state = {state, true};
  return sent;
}

SentAction select_option(Session& session, ResolvedTarget& target, const std::string& name) {
  if (target.control().role == Role::ComboBox) return choose_in_combo_box(session, target, name);
  target = find_option_or_row(session, target, name);
  return select(session, target);
}

void retype(Session& session, const ResolvedTarget& target, const std::string& text) {
  const bool multiline = target.control().traits.has(Trait::Multiline) && !target.control().column;
  if (text.find_first_of(multiline ? "\t" : "\t\r\n") != std::string::npos) {
    throw Error(Code::BadArgument,
                formatted("{} is filled by typing, where a tab or a line break would leave it",
                          short_label(target.element())),
                "leave those out, or send them on purpose with `type`");
  }
  std::vector<Chord> keys = keystrokes_for(text);
  if (target.control().column && is_in_sheet(target.snapshot.tree(), target.node)) {
    require_real_input(session, target.snapshot.window);
    // Delete would empty every cell that is selected with it.
    perform(session, target, Operation::Select, Via::Select);
    // Calc 7.4 goes on telling the old text for a cell that stays current.
    if (keys.empty()) keys.push_back({{}, NamedKey::Delete});
    keys.push_back({{}, text.empty() ? NamedKey::Down : NamedKey::Enter});
  } else {
    if (keys.empty()) keys.push_back({{}, NamedKey::Backspace});
    keys.insert(keys.begin(), Chord{{NamedKey::Control}, U'a'});
  }
  give_focus(session, target);
  press_keys(session, target.snapshot.window, keys);
}

SentAction fill(Session& session, const ResolvedTarget& target, const std::string& text) {
  const Node& node = target.control();
  if (node.states.has(State::ReadOnly)) {
    throw Error(Code::NotInvokable, formatted("{} is read-only", short_label(target.element())),
                "`read` gives its text");
  }
  if (!node.actions.has(Action::Fill)) {
    Error error = wrong_verb(target, "filled");
    if (node.role == Role::ComboBox) {
      error.hint = formatted("use `select {} OPTION`", target.ref.text());
    }
    throw std::move(error);
  }
  // Ctrl+A there would take the whole document.
  const bool is_paragraph = target.snapshot.tree()[node.parent].traits.has(Trait::Hypertext);
  SentAction sent{.via = Via::Keyboard};
  if (node.traits.has(Trait::NeedsTyping) ||
      (text.empty() && node.traits.has(Trait::NeedsKeyToClear)) ||
      (is_headed(session) && node.role != Role::Slider && !is_paragraph)) {
    retype(session, target, text);
  } else {
    sent = perform(session, target, Operation::SetValue, Via::Fill, text);
  }
  sent.value = masked(session.context, text);
  return sent;
}

const std::string& secret_for(const Session& session, const ResolvedTarget& target,
                              const std::string& name) {
  const std::string& value = secret_named(session.context, name);
  const std::string setting = receivers_variable(name);
  const std::string receivers(trim(variable(session.context.environment, setting)));
  const Node& field = target.control();
  if (field.role != Role::Edit && field.role != Role::Document)
    throw wrong_verb(target, "given a secret");
  if (receivers.empty() && !field.states.has(State::Password)) {
    throw Error(
        Code::PolicyDenied,
        formatted("{} is not known to be a password field, and so gets no secret",
                  short_label(target.element())),
        formatted("the owner can name programs that may have it in any field, in {}", setting));
  }
  if (const ProgramList named(receivers);
      !receivers.empty() && !named.has(target.snapshot.window.process_name)) {
    throw Error(Code::PolicyDenied,
                formatted("{} may not have that secret", short_label(target.snapshot.window)),
                formatted("{} names: {}", setting, named.spelling()));
  }
  return value;
}

SentAction focus(Session& session, const ResolvedTarget& target) {
  SentAction sent{.via = Via::Invoke};
  if (is_headed(session)) {
    sent.via = give_focus(session, target);
  } else if (target.control().states.has(State::Focused)) {
    sent.via = target.snapshot.window.focused ? Via::Nothing : Via::Invoke;
    bring_to_front(session, target.snapshot.window);
  } else {
    sent = perform(session, target, Operation::Focus, Via::Invoke);
    bring_to_front(session, target.snapshot.window);
  }
  sent.expected_state = {State::Focused, true};
  return sent;
}

}  // namespace

SentAction deliver(Session& session, const ActionRequest& request, ResolvedTarget& target) {
  if (request.verb == Verb::Fill || request.verb == Verb::Clear)
    turn_to_inner(session, target, Action::Fill, Role::Edit);
  if (request.verb == Verb::Toggle || request.verb == Verb::Check || request.verb == Verb::Uncheck)
    turn_to_inner(session, target, Action::Toggle, Role::CheckBox);
  if (request.verb == Verb::Select) turn_to_row(session, target);
  switch (request.verb) {
    case Verb::Click: return click(session, target, request.gesture);
    case Verb::Hover: return hover_over(session, target, request.gesture);
    case Verb::Drag: {
      const ResolvedTarget end = resolve_any(session, *request.to, Purpose::Read);
      if (session.observer != nullptr) session.observer->on_target(end, Purpose::Read);
      return drag_between(session, target, end, request.gesture);
    }
    case Verb::Scroll: return scroll(session, target, request);
    case Verb::ScrollTo: return scroll_to(session, target);
    case Verb::Close:
      session.platform().windows().send(target.snapshot.window, WindowCommand::Close,
                                        session.deadline);
      return {.via = Via::Invoke, .closes = true};
    case Verb::Fill:
    case Verb::Clear:
      return fill(session, target,
                  request.secret ? secret_for(session, target, *request.secret)
                                 : request.text.value_or(""));
    case Verb::Focus: return focus(session, target);
    case Verb::Toggle: return set_checked(session, target, std::nullopt);
    case Verb::Check: return set_checked(session, target, true);
    case Verb::Uncheck: return set_checked(session, target, false);
    case Verb::Expand:
      return set_expanded(session, target,
                          !request.toggles || !target.control().states.has(State::Expanded));
    case Verb::Collapse: return set_expanded(session, target, false);
    case Verb::Select:
      return request.text ? select_option(session, target, *request.text) : select(session, target);
    case Verb::Type:
    case Verb::Keys:
    case Verb::Input: break;
  }
  if (target.ref) give_focus(session, target);
  SentAction sent{.via = Via::Keyboard};
  if (target.snapshot.tree().size() <= 1) sent.pixels = pixels_of(session, target.snapshot.window);
  press_keys(session, target.snapshot.window, request.keys,
             request.verb == Verb::Keys ? FocusMay::MoveWithinProgram : FocusMay::NotMove);
  return sent;
}

}  // namespace deskhand
