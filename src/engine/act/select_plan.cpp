#include "engine/act/select_plan.hpp"

#include <utility>

#include "base/format.hpp"
#include "engine/act/perform.hpp"
#include "model/trait.hpp"
#include "platform/conventions.hpp"

namespace deskhand {
namespace {

void require_selectable(const ResolvedTarget& target) {
  const Node& node = target.control();
  if (node.actions.has(Action::Select) || row_roles.has(node.role) ||
      Roles{Role::RadioButton, Role::TabItem}.has(node.role))
    return;
  Error error = wrong_verb(target, "selected");
  if (node.role == Role::ComboBox || node.role == Role::Tab || collection_roles.has(node.role))
    error.hint = formatted("name the option: `select {} OPTION`", target.ref.text());
  if (Roles{Role::Edit, Role::Document}.has(node.role))
    error.hint = formatted("name a part of its text: `select {} --text PHRASE`", target.ref.text());
  throw std::move(error);
}

/// Many programs react to the current row and not to the selection, so the row is made current
/// wherever that disturbs nobody.
Plan selecting_alone(const ResolvedTarget& target, const Context& context, bool is_automatic) {
  const Node& node = target.control();
  const Window& window = target.snapshot.window;
  if (context.input == InputPolicy::Headed || (node.traits.has(Trait::SelectingLeavesCurrentRow) &&
                                               is_automatic && !node.states.has(State::Offscreen)))
    return {.steps = {action::Click{}}, .via = Via::Pointer};
  if (!node.traits.has(Trait::FocusMakesRowCurrent) || context.input == InputPolicy::Headless ||
      window.kind == WindowKind::Popup || !(window.focused || is_automatic))
    return {.steps = {route::Perform{Operation::Select}}, .via = Via::Select};
  Plan plan{.steps = {route::Perform{Operation::Focus}}, .via = Via::Select};
  if (!window.focused) plan.steps.insert(plan.steps.begin(), route::BringToFront{});
  return plan;
}

Plan changing_selection(SelectMode mode, const Context& context) {
  if (context.input == InputPolicy::Headed)
    return {.steps = {action::Click{{.modifiers = {shortcut_modifier()}}}}, .via = Via::Pointer};
  return {.steps = {route::Perform{mode == SelectMode::Add ? Operation::AddToSelection
                                                           : Operation::RemoveFromSelection}},
          .via = Via::Select};
}

}  // namespace

Plan plan_selection(const ResolvedTarget& target, SelectMode mode, bool has_other_selection,
                    const Context& context, bool is_automatic) {
  require_selectable(target);
  const Node& node = target.control();
  const bool is_reported =
      node.role != Role::MenuItem && !node.traits.has(Trait::SelectionNotReported);
  if (mode != SelectMode::Only &&
      (!is_reported || Roles{Role::RadioButton, Role::TabItem}.has(node.role))) {
    throw Error(
        Code::NotInvokable,
        formatted("{} cannot be a part of a multiple selection", short_label(target.element())),
        "leave out --add and --remove");
  }
  const State state = node.role == Role::RadioButton ? State::Checked : State::Selected;
  const bool is_wanted = mode != SelectMode::Remove;
  if (node.states.has(state) == is_wanted && (mode != SelectMode::Only || !has_other_selection))
    return {};
  if (context.input != InputPolicy::Headed && !node.actions.has(Action::Select))
    throw only_by_real_input(target, "selected");
  Plan plan = mode == SelectMode::Only ? selecting_alone(target, context, is_automatic)
                                       : changing_selection(mode, context);
  if (row_roles.has(node.role) && node.states.has(State::Offscreen) &&
      !node.traits.has(Trait::InClosedMenu))
    plan.steps.insert(plan.steps.begin(), route::Reveal{});
  if (is_reported) plan.expected_state = {state, is_wanted};
  if (is_reported && (row_roles.has(node.role) || node.column)) plan.selection = mode;
  return plan;
}

}  // namespace deskhand
