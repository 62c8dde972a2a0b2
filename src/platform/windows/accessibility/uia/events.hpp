// Listens to UI Automation's events.
#pragma once

#include "platform/windows/accessibility/uia/connection.hpp"
#include "platform/windows/accessibility/watch.hpp"

namespace deskhand::win {

/// Returns a listener for changes in the subtree of `root`.
ChangeListener uia_listener(std::shared_ptr<Automation> automation,
                            std::shared_ptr<IUIAutomationElement> root);

}  // namespace deskhand::win
