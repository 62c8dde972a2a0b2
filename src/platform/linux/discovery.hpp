// Finds the desktop on which a command operates, and the environment that puts a program on that
// desktop.
#pragma once

#include "model/context.hpp"

namespace deskhand {

/// Returns the caller's environment with the desktop's variables added, because some clients remove
/// them. Throws `no_desktop` if there is no desktop, or if there are several to choose from.
Environment desktop_environment(const Context& context);

}  // namespace deskhand
