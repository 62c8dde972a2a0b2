#include "engine/delivery.hpp"

#include <algorithm>

#include "engine/real_input.hpp"
#include "engine/refs.hpp"
#include "engine/selector_search.hpp"
#include "model/error.hpp"
#include "model/format.hpp"
#include "model/text.hpp"
#include "view/match.hpp"

namespace deskhand {
namespace {

bool is_headed(const Session& session) { return session.context.input == InputPolicy::Headed; }

Error only_by_real_input(const Located& target, std::string_view what) {
  return {Code::NotInvokable,
          formatted("{} cannot be {} through accessibility", mention(target.element()), what),
          "add --headed to use the real pointer and keyboard"};
}

Error wrong_verb(const Located& target, std::string_view what) {
  const std::vector<std::string> offered = names_of(target.control().actions);
  return {Code::NotInvokable,
          formatted("{} is a {}, and cannot be {}", mention(target.element()),
                    name_of(target.control().role), what),
          offered.empty() ? "pick a control from `snapshot`"
                          : formatted("it offers: {}", join(offered, ", "))};
}

Sent perform(Session& session, const Located& target, Operation operation, Via via,
             std::string_view value = {}) {
  return {via, session.accessibility().perform(target.reading.window, target.control(), operation,
                                               value, session.deadline)};
}

Sent click_for_real(Session& session, const Located& target) {
  click_on(session, target);
  return {.via = Via::Pointer};
}

Sent click(Session& session, const Located& target) {
  if (is_headed(session)) return click_for_real(session, target);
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
  if (node.actions.has(Action::Fill)) error.hint = "use `fill` or `focus`, or " + error.hint;
  throw std::move(error);
}

Sent set_checked(Session& session, const Located& target, std::optional<bool> wanted) {
  const Node& node = target.control();
  const bool is_radio = node.role == Role::RadioButton;
  if (!node.actions.has(Action::Toggle) && node.role != Role::CheckBox && !is_radio) {
    throw wrong_verb(target, "checked or unchecked");
  }
  const bool checked = node.states.has(State::Checked);
  if (wanted == checked && !node.states.has(State::Mixed)) return {};
  if (is_radio && checked) {
    throw Error(
        Code::NotInvokable,
        formatted("{} is a radio button, which cannot be unchecked", mention(target.element())),
        "select another one of its group");
  }
  Sent sent;
  if (is_headed(session)) {
    sent = click_for_real(session, target);
  } else if (node.actions.has(Action::Toggle)) {
    sent = perform(session, target, Operation::Toggle, Via::Toggle);
  } else if (node.actions.has(Action::Select)) {
    sent = perform(session, target, Operation::Select, Via::Select);
  } else {
    throw only_by_real_input(target, "toggled");
  }
  if (wanted) sent.goal = {State::Checked, *wanted};
  return sent;
}

Sent set_expanded(Session& session, const Located& target, bool open) {
  const Node& node = target.control();
  const bool tells = node.states.has_any({State::Expanded, State::Collapsed});
  if (!tells && !node.actions.has(Action::Expand))
    throw wrong_verb(target, "expanded or collapsed");
  if (node.states.has(State::Expanded) == open) return {};
  Sent sent;
  if (is_headed(session)) {
    sent = click_for_real(session, target);
    if (row_roles.has(node.role)) {
      press_keys(session, target, {Chord{{}, open ? NamedKey::Right : NamedKey::Left}});
    }
  } else if (node.actions.has(Action::Expand)) {
    sent = perform(session, target, open ? Operation::Expand : Operation::Collapse, Via::Expand);
  } else {
    throw only_by_real_input(target, open ? "expanded" : "collapsed");
  }
  if (tells) sent.goal = {State::Expanded, open};
  return sent;
}

Sent select(Session& session, const Located& target) {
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
  Sent sent = is_headed(session) ? click_for_real(session, target)
                                 : perform(session, target, Operation::Select, Via::Select);
  if (node.role != Role::MenuItem) sent.goal = {state, true};
  return sent;
}

bool is_option(const Node& node) {
  return row_roles.has(node.role) ||
         Roles{Role::TabItem, Role::MenuItem, Role::RadioButton}.has(node.role);
}

std::vector<NodeIndex> options_of(const Located& container) {
  const Tree& tree = container.reading.tree();
  std::vector<NodeIndex> options;
  const NodeIndex end = tree.subtree_end(container.node);
  for (NodeIndex node = container.node + 1; node < end; ++node) {
    if (!is_option(tree[node])) continue;
    options.push_back(node);
    if (tree[node].role == Role::TabItem) node = tree.subtree_end(node) - 1;
  }
  return options;
}

Located find_option(Session& session, const Located& container, const std::string& name) {
  const std::vector<NodeIndex> options = options_of(container);
  std::vector<NodeIndex> matches =
      match_selector(container.reading.named, {Selector::Kind::Name, {}, name}, container.node);
  std::erase_if(matches,
                [&](NodeIndex node) { return !std::ranges::binary_search(options, node); });
  const std::string where =
      formatted("{} in {}", quote(elide_middle(name, 80)), mention(container.element()));
  if (matches.empty()) {
    throw Error(Code::NotFound, formatted("there is no option {}", where),
                options.empty() ? "it tells none of its options: choose with `key` (Up, Down)"
                                : "give an option's whole name")
        .with(as_candidates(session, container.reading, options));
  }
  if (matches.size() > 1 || container.control().unread > 0) {
    throw Error(Code::Ambiguous,
                formatted(fmt::runtime(matches.size() > 1
                                           ? "there are several options {}"
                                           : "there are too many rows to rule out a second {}"),
                          where),
                "select the one you mean by its ref")
        .with(as_candidates(session, container.reading, matches));
  }
  Located option = container;
  option.node = matches.front();
  option.ref = issue_ref(session, option.reading, option.node).ref;
  require_usable(option);
  return option;
}

/// Steps through a closed drop-down list, which needs neither its popup nor its geometry.
void step_to_option(Session& session, const Located& box, const Located& option) {
  std::vector<NodeIndex> options = options_of(box);
  std::erase_if(options, [&](NodeIndex node) {
    return box.reading.tree()[node].states.has(State::Disabled);
  });
  const auto current = std::ranges::find_if(options, [&](NodeIndex node) {
    return box.reading.named.names[node] == box.control().value;
  });
  const std::ptrdiff_t steps = std::ranges::find(options, option.node) -
                               (current == options.end() ? options.begin() - 1 : current);
  give_focus(session, box);
  press_keys(session, box,
             std::vector(static_cast<std::size_t>(std::abs(steps)),
                         Chord{{}, steps > 0 ? NamedKey::Down : NamedKey::Up}));
}

Sent select_option(Session& session, Located& target, const std::string& name) {
  Located container = target;
  container.reading = session.read(
      target.reading.window, {.reach = Reach::ClosedMenus, .target = target.control().locator});
  container.node = container.reading.find(target.control().locator);
  if (container.node == no_node) {
    throw Error(Code::StaleRef, formatted("{} has just gone", mention(target.element())),
                "take a fresh ref from `snapshot`");
  }
  Located option = find_option(session, container, name);
  if (target.control().role != Role::ComboBox) {
    target = std::move(option);
    return select(session, target);
  }
  const std::string& chosen = option.reading.named.names[option.node];
  if (target.control().value == chosen) return {};
  Sent sent{.via = Via::Keyboard};
  if (option.control().actions.has(Action::Select)) {
    sent = perform(session, option, Operation::Select, Via::Select);
  } else if (is_headed(session)) {
    step_to_option(session, container, option);
  } else {
    throw only_by_real_input(option, "selected");
  }
  sent.value = chosen;
  return sent;
}

void retype(Session& session, const Located& target, const std::string& text) {
  const bool multiline = target.control().traits.has(Trait::Multiline);
  if (text.find_first_of(multiline ? "\t" : "\t\r\n") != std::string::npos) {
    throw Error(Code::BadArgument,
                formatted("{} is filled by typing, where a tab or a line break would leave it",
                          mention(target.element())),
                "leave those out, or send them on purpose with `type`");
  }
  std::vector<Chord> keys = keystrokes_for(text);
  if (keys.empty()) keys.push_back({{}, NamedKey::Backspace});
  keys.insert(keys.begin(), Chord{{NamedKey::Control}, U'a'});
  give_focus(session, target);
  press_keys(session, target, keys);
}

Sent fill(Session& session, const Located& target, const std::string& text) {
  const Node& node = target.control();
  if (node.states.has(State::ReadOnly)) {
    throw Error(Code::NotInvokable, formatted("{} is read-only", mention(target.element())),
                "`read` gives its text");
  }
  if (!node.actions.has(Action::Fill)) {
    Error error = wrong_verb(target, "filled");
    if (node.role == Role::ComboBox) {
      error.hint = formatted("use `select {} OPTION`", target.ref.text());
    }
    throw std::move(error);
  }
  Sent sent{.via = Via::Keyboard};
  if (node.traits.has(Trait::TypedOnly) || (is_headed(session) && node.role != Role::Slider)) {
    retype(session, target, text);
  } else {
    sent = perform(session, target, Operation::SetValue, Via::Fill, text);
  }
  sent.value = text;
  return sent;
}

Sent focus(Session& session, const Located& target) {
  Sent sent{.via = Via::Invoke};
  if (is_headed(session)) {
    sent.via = give_focus(session, target);
  } else if (target.control().states.has(State::Focused)) {
    sent.via = target.reading.window.focused ? Via::Nothing : Via::Invoke;
    bring_to_front(session, target.reading.window);
  } else {
    sent = perform(session, target, Operation::Focus, Via::Invoke);
    bring_to_front(session, target.reading.window);
  }
  sent.goal = {State::Focused, true};
  return sent;
}

}  // namespace

Sent deliver(Session& session, const ActionRequest& request, Located& target) {
  switch (request.verb) {
    case Verb::Click: return click(session, target);
    case Verb::Fill:
    case Verb::Clear: return fill(session, target, request.text.value_or(""));
    case Verb::Focus: return focus(session, target);
    case Verb::Toggle: return set_checked(session, target, std::nullopt);
    case Verb::Check: return set_checked(session, target, true);
    case Verb::Uncheck: return set_checked(session, target, false);
    case Verb::Expand: return set_expanded(session, target, true);
    case Verb::Collapse: return set_expanded(session, target, false);
    case Verb::Select:
      return request.text ? select_option(session, target, *request.text) : select(session, target);
    case Verb::Type:
    case Verb::Keys: break;
  }
  if (target.ref) give_focus(session, target);
  press_keys(session, target, request.keys,
             request.verb == Verb::Keys ? FocusMay::MoveWithinProgram : FocusMay::NotMove);
  return {.via = Via::Keyboard};
}

}  // namespace deskhand
