// Wakes a wait when a program changes something, by WinEvents and by UI Automation's events.
#pragma once

#include "platform/platform.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// Without `automation` or `root`, by WinEvents alone.
std::unique_ptr<ChangeWatch> watch_program(const Window& window,
                                           std::shared_ptr<Automation> automation,
                                           std::shared_ptr<IUIAutomationElement> root,
                                           Deadline deadline);

}  // namespace deskhand::win
