// Ends a wait early when a program changes something. It listens to WinEvents and to UI
// Automation's events.
#pragma once

#include "platform/platform.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// If `automation` or `root` is null, the watch listens only to WinEvents.
std::unique_ptr<ChangeWatch> watch_program(const Window& window,
                                           std::shared_ptr<Automation> automation,
                                           std::shared_ptr<IUIAutomationElement> root,
                                           Deadline deadline);

}  // namespace deskhand::win
