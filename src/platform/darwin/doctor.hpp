// The checks of `doctor` on macOS.
#pragma once

#include <vector>

#include "platform/platform.hpp"

namespace deskhand::mac {

/// With `fix`, the system shows its prompt for each permission that is missing.
std::vector<Check> diagnose_desktop(Windows& listed, bool fix, Deadline deadline);

}  // namespace deskhand::mac
