// Works an element through its patterns. It runs inside a `Job`, since a pattern call lasts for as
// long as the program's handler does.
#pragma once

#include "platform/platform.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// Does all that comes before the one call that changes something, and returns that call.
std::function<HRESULT()> prepare_pattern_call(IUIAutomationElement* element, Operation operation,
                                              const std::string& value);

/// What the result of that call means. Throws for a refusal.
DeliveryTiming judge_pattern_call(HRESULT result);

}  // namespace deskhand::win
