// Keeps the screen on with a power request, which `powercfg /requests` lists.
#pragma once

#include <memory>

#include "platform/platform.hpp"

namespace deskhand::win {

/// Returns null if Windows refuses the request.
std::unique_ptr<AwakeHold> request_power();

}  // namespace deskhand::win
