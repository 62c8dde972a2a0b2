// Performs operations on Java's controls.
#pragma once

#include <functional>

#include "platform/windows/accessibility/java/identities.hpp"
#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win::java {

struct ActionTarget {
  Channel& channel;
  HWND window = nullptr;
  const Node& node;
  /// See `ReadRequest::keeps_focus`.
  bool keeps_focus = false;
};

/// Does what `Reader::perform` does.
DeliveryTiming perform_operation(const ActionTarget& target, Operation operation,
                                 std::string_view value, const std::function<void()>& last_check);

}  // namespace deskhand::win::java
