// Implements `Accessibility` for Windows. It uses UI Automation first, and window messages where UI
// Automation is blocked, does not answer or finds nothing.
#pragma once

#include <memory>

#include "platform/platform.hpp"

namespace deskhand::win {

std::unique_ptr<Accessibility> make_accessibility(const Context& context);

}  // namespace deskhand::win
