// The actions that a program has added to an element, such as Close on a notification.
#pragma once

#include <string>
#include <vector>

#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

struct CustomAction {
  /// The name by which AX performs the action. It is no text for people.
  std::string name;
  std::string label;
};

std::vector<CustomAction> custom_actions_of(const AxElement& element);

}  // namespace deskhand::mac
