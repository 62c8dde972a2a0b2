#include "engine/act/plan.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/dates.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/edit/value_plan.hpp"
#include "engine/act/perform.hpp"
#include "engine/act/select_plan.hpp"
#include "engine/act/text/text_plan.hpp"
#include "model/secrets.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

Plan by_accessibility(Operation operation, Via via, std::string value = {}) {
  return {.steps = {route::Perform{operation, std::move(value)}}, .via = via};
}

Plan by_pointer(route::Step step = action::Click{}) {
  return {.steps = {std::move(step)}, .via = Via::Pointer};
}

Plan by_keyboard(route::PressKeys keys) {
  return {.steps = {std::move(keys)}, .via = Via::Keyboard};
}

route::PressKeys one_key(NamedKey key) { return {.keys = {Chord{{}, key}}}; }

/// Has one call operator for each kind of action. Each operator throws if there is no route.
class Planner {
 public:
  Planner(const ResolvedTarget& target, const Context& context, bool is_automatic,
          const TargetFacts& facts)
      : target_(target),
        facts_(facts),
        context_(context),
        headed_(context.input == InputPolicy::Headed),
        is_automatic_(is_automatic) {}

  Plan operator()(const action::Click& click) const {
    if (headed_ || target_.pointer || !click.gesture.is_plain_click()) return by_pointer(click);
    if (node().role == Role::CheckBox && has(Trait::CommitsOnFocusLoss))
      return set_checked(std::nullopt);
    if (offers(Action::Invoke)) return invoking();
    if (has(Trait::ToggleSkipsCommand) || has(Trait::OpensOnlyByPointer))
      throw only_by_real_input(target_, "clicked");
    if (offers(Action::Select)) return by_accessibility(Operation::Select, Via::Select);
    if (offers(Action::Toggle)) return by_accessibility(Operation::Toggle, Via::Toggle);
    if (offers(Action::Expand))
      return by_accessibility(is(State::Expanded) ? Operation::Collapse : Operation::Expand,
                              Via::Expand);
    Error error = only_by_real_input(target_, "clicked");
    if (offers(Action::Fill)) error.hint = "use `fill` or `focus`";
    throw std::move(error);
  }

  Plan operator()(const action::Hover& hover) const { return by_pointer(hover); }
  Plan operator()(const action::Drag& drag) const { return by_pointer(drag); }

  Plan operator()(const action::Fill& fill) const {
    if (std::optional<Plan> dated = plan_moment(target_, fill, context_, is_automatic_))
      return *std::move(dated);
    Plan plan = set_value(without_final_breaks(node(), fill.text), fill.end);
    if (facts_.has_mixed_formats)
      plan.note =
          "the old text had several formats, which are gone; `replace` changes words and keeps "
          "formats";
    return plan;
  }
  Plan operator()(const action::FillBlock& fill) const {
    return {.steps = {fill},
            .via = Via::Fill,
            .may_need_input = context_.input != InputPolicy::Headless};
  }
  Plan operator()(const action::Replace& replace) const {
    return plan_replacement(replace, target_, facts_.text, context_, is_automatic_);
  }
  Plan operator()(const action::FillSecret& fill) const {
    return set_value(secret(fill.name), fill.end);
  }
  Plan operator()(action::Clear clear) const { return set_value({}, clear.end); }

  Plan operator()(action::Toggle /*toggle*/) const { return set_checked(std::nullopt); }
  Plan operator()(action::Check /*check*/) const { return set_checked(true); }
  Plan operator()(action::Uncheck /*uncheck*/) const { return set_checked(false); }

  Plan operator()(action::Expand expand) const {
    return set_expanded(!expand.toggles || !is(State::Expanded));
  }
  Plan operator()(action::Collapse /*collapse*/) const { return set_expanded(false); }

  Plan operator()(action::Focus /*focus*/) const {
    Plan plan{.via = Via::Invoke, .expected_state = ExpectedState{State::Focused, true}};
    if (headed_) {
      plan.steps = {route::GiveFocus{}};
      return plan;
    }
    if (!is(State::Focused)) plan.steps.emplace_back(route::Perform{Operation::Focus});
    if (!target_.snapshot.window.focused) plan.steps.emplace_back(route::BringToFront{});
    if (plan.steps.empty()) plan.via = Via::Nothing;
    return plan;
  }

  Plan operator()(action::Select select) const {
    const Role role = node().role;
    // Some toolkits report a radio button as a check box, and selecting either means checking it.
    if (role == Role::CheckBox) return set_checked(select.mode != SelectMode::Remove);
    if (role == Role::RadioButton && select.mode == SelectMode::Remove) return set_checked(false);
    if (role == Role::RadioButton && has(Trait::ToggleSkipsCommand)) return set_checked(true);
    return plan_selection(target_, select.mode, facts_.has_other_selection, context_,
                          is_automatic_);
  }

  Plan operator()(const action::SelectText& select) const {
    return plan_text_selection(select, target_, facts_.text, context_);
  }
  Plan operator()(const action::SelectCells& select) const {
    return {.steps = {select}, .via = Via::Select};
  }

  Plan operator()(const action::Do& wanted) const {
    const std::vector<std::string>& names = facts_.native_actions;
    if (std::ranges::find(names, wanted.name) != names.end())
      return by_accessibility(Operation::RunNativeAction, Via::Invoke, wanted.name);
    throw Error(Code::NotInvokable,
                formatted("{} has no action {}", label(), quote(elide_middle(wanted.name, 40))),
                names.empty() ? "it has no actions of its own"
                              : formatted("it has: {}", join(names, ", ")));
  }

  Plan operator()(const action::SelectOption& option) const {
    if (option.mode != SelectMode::Only && node().role == Role::ComboBox)
      throw Error(Code::NotInvokable, formatted("{} has one option selected at a time", label()),
                  "leave out --add and --remove");
    Plan plan{.steps = {route::ChooseOption{option.name, option.mode}},
              .via = Via::Select,
              .may_need_input = is_automatic_ && node().role != Role::ComboBox};
    add_edit_if_needed(plan, target_, context_, is_automatic_);
    return plan;
  }

  Plan operator()(const action::Scroll& scroll) const {
    if (!scroll.by_wheel && !target_.pointer && !headed_)
      return {.steps = {route::ScrollPages{scroll.amount}}, .via = Via::Scroll};
    if (scroll.amount.pages == 0)
      throw Error(Code::BadArgument, "the wheel has no way to go to an end",
                  "give up or down, and --notches");
    return by_pointer(route::TurnWheel{scroll.amount.direction, scroll.wheel});
  }

  Plan operator()(action::ScrollTo /*scroll_to*/) const {
    if (!is(State::Offscreen)) return {};
    if (has(Trait::InClosedMenu))
      throw Error(Code::NotInvokable, formatted("{} is in a closed menu or list", label()),
                  "`expand` that first");
    return {.steps = {route::ScrollIntoView{}},
            .via = headed_ ? Via::Pointer : Via::Scroll,
            .expected_state = ExpectedState{State::Offscreen, false}};
  }

  Plan operator()(const action::Type& type) const {
    return after_focus(route::TypeText{type.keys, type.ends_with_file_break});
  }

  Plan operator()(const action::Keys& press) const {
    return after_focus(route::PressKeys{press.keys, FocusMay::MoveWithinProgram});
  }

  Plan operator()(action::Close /*close*/) const {
    return {.steps = {route::CloseWindow{}}, .via = Via::Invoke};
  }

  template <Verb verb>
  Plan operator()(action::OnRow<verb> /*row*/) const {
    throw Error(Code::Internal, "a numbered row must be reached before its action is planned");
  }

  Plan operator()(action::Sequence /*sequence*/) const {
    throw Error(Code::Internal, "the steps of `input` are planned one by one");
  }

 private:
  const Node& node() const { return target_.control(); }
  bool offers(Action wanted) const { return node().actions.has(wanted); }
  bool is(State state) const { return node().states.has(state); }
  bool has(Trait trait) const { return node().traits.has(trait); }
  std::string label() const { return short_label(target_.element()); }

  /// Some grids take the state of a check box only as the value of its cell.
  bool is_check_box_with_value() const {
    return node().role == Role::CheckBox && offers(Action::Fill) && !offers(Action::Toggle);
  }

  /// If a field is still being edited, the button takes the focus first, as it does from a click.
  Plan invoking() const {
    Plan plan = by_accessibility(Operation::Invoke, Via::Invoke);
    const Tree& tree = target_.snapshot.tree();
    const NodeIndex focused = focused_control(tree);
    if (has(Trait::InvokingSkipsFocus) && context_.input != InputPolicy::Headless &&
        target_.snapshot.window.focused && focused != no_node &&
        tree[focused].traits.has(Trait::CommitsOnFocusLoss)) {
      plan.steps.insert(plan.steps.begin(),
                        route::Perform{.operation = Operation::Focus, .is_preparation = true});
    }
    return plan;
  }

  Plan after_focus(route::Step keys) const {
    Plan plan{.steps = {std::move(keys)}, .via = Via::Keyboard};
    if (target_.ref) plan.steps.insert(plan.steps.begin(), route::GiveFocus{});
    return plan;
  }

  /// With no `wanted` state, the control is toggled.
  Plan set_checked(std::optional<bool> wanted) const {
    const bool is_radio = node().role == Role::RadioButton;
    if (!offers(Action::Toggle) && node().role != Role::CheckBox && !is_radio &&
        !has(Trait::MayHaveCheckBox)) {
      Error error = wrong_verb(target_, "checked or unchecked");
      if (offers(Action::Invoke))
        error.hint = "it does not say that it can be checked; if it can, `click` does it";
      throw std::move(error);
    }
    if (wanted == is(State::Checked) && !is(State::Mixed)) return {};
    if (is_radio && is(State::Checked))
      throw Error(Code::NotInvokable,
                  formatted("{} is a radio button, which cannot be unchecked", label()),
                  "select another one of its group");
    if (is_check_box_with_value() && !headed_)
      return set_value(is(State::Checked) ? "False" : "True", EditEnd::WhereHarmless);
    Plan plan;
    if (headed_ && has(Trait::MayHaveCheckBox)) {
      plan = by_pointer(route::ClickCheckBox{});
      // Only the new state shows that the item has a check box at all.
      plan.expected_state = {State::Checked, !is(State::Checked)};
    } else if (headed_) {
      plan = by_pointer();
    } else if (has(Trait::ToggleSkipsCommand)) {
      if (!offers(Action::Invoke)) throw only_by_real_input(target_, "toggled");
      plan = by_accessibility(Operation::Invoke, Via::Invoke);
    } else if (offers(Action::Toggle)) {
      plan = by_accessibility(Operation::Toggle, Via::Toggle);
    } else if (offers(Action::Select)) {
      plan = by_accessibility(Operation::Select, Via::Select);
    } else {
      throw only_by_real_input(target_, "toggled");
    }
    if (wanted) plan.expected_state = {State::Checked, *wanted};
    add_edit_if_needed(plan, target_, context_, is_automatic_);
    return plan;
  }

  Plan set_expanded(bool open) const {
    const bool reports_state = is(State::Expanded) || is(State::Collapsed);
    if (!reports_state && !offers(Action::Expand))
      throw wrong_verb(target_, "expanded or collapsed");
    if (is(State::Expanded) == open) return {};
    Plan plan;
    if (headed_ && !open && Roles{Role::MenuItem, Role::ComboBox}.has(node().role)) {
      plan = by_keyboard(one_key(NamedKey::Escape));
    } else if (headed_) {
      plan = by_pointer();
      if (row_roles.has(node().role) && !has(Trait::OpensOnlyByPointer))
        plan.steps.emplace_back(one_key(open ? NamedKey::Right : NamedKey::Left));
    } else if (offers(Action::Expand) && !has(Trait::OpensOnlyByPointer)) {
      plan = by_accessibility(open ? Operation::Expand : Operation::Collapse, Via::Expand);
    } else {
      throw only_by_real_input(target_, open ? "expanded" : "collapsed");
    }
    if (reports_state) plan.expected_state = {State::Expanded, open};
    return plan;
  }

  Plan set_value(const std::string& text, EditEnd end) const {
    return plan_value(target_, text, end, context_, is_automatic_);
  }

  /// Returns the value of a secret, if the target may receive that secret.
  const std::string& secret(const std::string& name) const {
    const std::string& value = secret_named(context_, name);
    const std::string setting = receivers_variable(name);
    const std::string receivers(trim(variable(context_.environment, setting)));
    if (node().role != Role::Edit && node().role != Role::Document)
      throw wrong_verb(target_, "given a secret");
    if (receivers.empty() && !is(State::Password)) {
      throw Error(
          Code::PolicyDenied,
          formatted("{} is not known to be a password field, and so gets no secret", label()),
          formatted("the owner can name programs that may have it in any field, in {}", setting));
    }
    const Window& window = target_.snapshot.window;
    if (const ProgramList named(receivers); !receivers.empty() && !named.has(window.process_name)) {
      throw Error(Code::PolicyDenied, formatted("{} may not have that secret", short_label(window)),
                  formatted("{} names: {}", setting, named.spelling()));
    }
    return value;
  }

  const ResolvedTarget& target_;
  const TargetFacts& facts_;
  const Context& context_;
  bool headed_;
  bool is_automatic_;
};

template <typename... Kinds>
bool is_any_of(const route::Step& step) {
  return (std::holds_alternative<Kinds>(step) || ...);
}

/// Every kind of step counts as real input unless it is listed here, which is the safe default.
bool uses_real_input(const Plan& plan, InputPolicy policy) {
  return std::ranges::any_of(plan.steps, [&](const route::Step& step) {
    if (is_any_of<route::ScrollIntoView, route::Reveal, route::ChooseOption, route::EditText,
                  action::SelectCells, action::FillBlock>(step))
      return policy == InputPolicy::Headed;
    if (is_any_of<route::FillMoment>(step)) return plan.via == Via::Keyboard;
    return !is_any_of<route::Perform, route::ScrollPages, route::CloseWindow, route::BringToFront>(
        step);
  });
}

}  // namespace

Plan plan_action(const action::Any& wanted, const ResolvedTarget& target, const Context& context,
                 bool is_automatic, const TargetFacts& facts) {
  try {
    Plan plan = std::visit(Planner(target, context, is_automatic, facts), wanted);
    const bool is_real = uses_real_input(plan, context.input) || (plan.edit && plan.edit->submits);
    if (is_real) require_real_input(context.input, target.snapshot.window);
    // Raising a window would take the keyboard away from another command's keys.
    plan.needs_input = is_real || std::ranges::any_of(plan.steps, is_any_of<route::BringToFront>);
    return plan;
  } catch (const Error& refusal) {
    return {.refusal = refusal};
  }
}

bool always_needs_input(const ActionRequest& request, InputPolicy policy) {
  if (policy == InputPolicy::Headless || request.verb() == Verb::Close) return false;
  const auto* click = std::get_if<action::Click>(&request.action);
  const auto* scroll = std::get_if<action::Scroll>(&request.action);
  return policy == InputPolicy::Headed || !request.target ||
         std::holds_alternative<FramePoint>(request.target->target) ||
         (click != nullptr && !click->gesture.is_plain_click()) ||
         (scroll != nullptr && scroll->by_wheel) ||
         Flags<Verb>{Verb::Type, Verb::Keys, Verb::Hover, Verb::Drag}.has(request.verb());
}

}  // namespace deskhand
