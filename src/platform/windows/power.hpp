// The power request that keeps the screen on. `powercfg /requests` lists it.
#pragma once

#include <memory>

#include "platform/platform.hpp"

namespace deskhand::win {

/// Null if the system refuses.
std::unique_ptr<AwakeHold> request_power();

}  // namespace deskhand::win
