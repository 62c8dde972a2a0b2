// Builds UI Automation's search conditions.
#pragma once

#include <initializer_list>

#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// A condition is null if the core cannot create it, or if one of its operands is null.
using UiaCondition = std::shared_ptr<IUIAutomationCondition>;

struct Conditions {
  IUIAutomation& core;

  template <typename Value>
  UiaCondition equal(PROPERTYID id, const Value& value) const {
    Com<IUIAutomationCondition> made;
    core.CreatePropertyCondition(id, Variant(value).raw, out(made));
    return made;
  }
  UiaCondition any_of(std::initializer_list<UiaCondition> operands) const {
    return combine(&IUIAutomation::CreateOrCondition, operands);
  }
  UiaCondition all_of(std::initializer_list<UiaCondition> operands) const {
    return combine(&IUIAutomation::CreateAndCondition, operands);
  }
  UiaCondition unless(const UiaCondition& condition) const;

  UiaCondition has_role(Roles roles) const;
  UiaCondition from_framework(const std::string& name) const {
    return equal(UIA_FrameworkIdPropertyId, name);
  }
  UiaCondition is_not(IUIAutomationElement* element) const {
    return unless(equal(UIA_RuntimeIdPropertyId, CachedProperties(element).runtime_id()));
  }

 private:
  UiaCondition combine(decltype(&IUIAutomation::CreateOrCondition) create,
                       std::initializer_list<UiaCondition> operands) const;
};

}  // namespace deskhand::win
