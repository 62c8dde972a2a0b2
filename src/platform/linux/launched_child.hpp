// A program that `launch` has started, and the processes that descend from it.
#pragma once

#include <memory>

#include "os/posix/spawn.hpp"
#include "os/process.hpp"

namespace deskhand {

std::unique_ptr<Child> launch_child(SpawnRequest request);

}  // namespace deskhand
