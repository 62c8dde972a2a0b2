// Operates an element through its UI Automation patterns. The calls must run inside a `Job`,
// because a pattern call lasts as long as the program's handler runs.
#pragma once

#include "platform/platform.hpp"
#include "platform/windows/accessibility/uia/tree.hpp"

namespace deskhand::win {

/// Does all the preparation, and returns the one call that performs the operation.
std::function<HRESULT()> prepare_pattern_call(const KeptElement& kept, const Node& node,
                                              Operation operation, const std::string& value,
                                              const Automation& automation, Heartbeat& heartbeat);

/// Interprets the result of that call. Throws if the program refused the operation or failed.
DeliveryTiming interpret_pattern_result(HRESULT result);

}  // namespace deskhand::win
