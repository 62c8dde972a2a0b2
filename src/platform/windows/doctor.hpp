// The checks behind `doctor`.
#pragma once

#include "base/error.hpp"
#include "platform/platform.hpp"

namespace deskhand::win {

std::vector<Check> diagnose_desktop(Windows& windows, Deadline deadline);

Error no_private_desktops();

}  // namespace deskhand::win
