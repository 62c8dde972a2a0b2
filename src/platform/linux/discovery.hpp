// Which desktop a command is for, and the environment that puts a program on it.
#pragma once

#include "model/context.hpp"

namespace deskhand {

/// The caller's environment, completed where a client has stripped it. Throws `no_desktop`.
Environment desktop_environment(const Context& context);

}  // namespace deskhand
