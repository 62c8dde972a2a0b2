// The checks that `doctor` runs on Windows.
#pragma once

#include "base/error.hpp"
#include "platform/platform.hpp"

namespace deskhand::win {

std::vector<Check> diagnose_desktop(Windows& windows, Deadline deadline);

/// Returns the error for any request for a private desktop, which Windows cannot provide.
Error no_private_desktops();

}  // namespace deskhand::win
