// The accessibility side of the seam: UI Automation first, and window messages where that is
// blocked or sees nothing.
#pragma once

#include <memory>

#include "platform/platform.hpp"

namespace deskhand::win {

std::unique_ptr<Accessibility> make_accessibility(const Context& context);

}  // namespace deskhand::win
