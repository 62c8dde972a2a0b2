#include "platform/windows/accessibility/uia/fetch/conditions.hpp"

#include <span>

namespace deskhand::win {

UiaCondition Conditions::unless(const UiaCondition& condition) const {
  Com<IUIAutomationCondition> made;
  if (condition) core.CreateNotCondition(condition.get(), out(made));
  return made;
}

UiaCondition Conditions::has_role(Roles roles) const {
  std::optional<UiaCondition> all;
  for (int index = 0; index <= static_cast<int>(Role::AppBar); ++index) {
    if (!roles.has(static_cast<Role>(index))) continue;
    const UiaCondition one = equal(UIA_ControlTypePropertyId, UIA_ButtonControlTypeId + index);
    all = all ? any_of({*all, one}) : one;
  }
  return all.value_or(nullptr);
}

UiaCondition Conditions::combine(decltype(&IUIAutomation::CreateOrCondition) create,
                                 std::initializer_list<UiaCondition> operands) const {
  UiaCondition all = *operands.begin();
  for (const UiaCondition& operand : std::span(operands).subspan(1)) {
    Com<IUIAutomationCondition> made;
    if (all && operand) (core.*create)(all.get(), operand.get(), out(made));
    all = std::move(made);
  }
  return all;
}

}  // namespace deskhand::win
