// Carries out the operations of the seam.
//
// AX reports success for an action that an element lacks, and for a disabled element. So each route
// is tested first, and only those tests refuse. Nothing is sent by a second route.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "platform/accessibility.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

struct Operand {
  const AxElement& element;
  const Node& node;
  bool in_page = false;
  /// Throws if the control has lost its identity. It is called directly before the request is sent.
  std::function<void()> take_last_look;
};

DeliveryTiming perform_on(const Operand& operand, Operation operation, std::string_view value);

/// Returns the names of AX, by the names that the caller sees.
std::map<std::string, std::string> native_actions_of(const AxElement& element);

}  // namespace deskhand::mac
