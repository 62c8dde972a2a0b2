// Runs a piece of JavaScript inside KWin.
#pragma once

#include <string>

#include "platform/linux/wayland/compositor.hpp"

namespace deskhand::wayland::kwin {

/// Runs the body of a function, and returns its result as JSON. The body can use `windows`, which
/// lists every window from back to front, `handleOf(window)` and `withHandle(handle)`. No text from
/// a program or a user may go into the body.
std::string run_script(Compositor& compositor, const std::string& body, Deadline deadline);

}  // namespace deskhand::wayland::kwin
