// The accessibility part of the seam, through AX.
#pragma once

#include <memory>

#include "platform/accessibility.hpp"
#include "platform/darwin/top_level/windows.hpp"

namespace deskhand::mac {

/// `windows` must outlive the result.
std::unique_ptr<Accessibility> make_accessibility(MacWindows& windows);

}  // namespace deskhand::mac
