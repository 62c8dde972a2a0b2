// Finds out whether a Java program is frozen. Its windows answer messages even then, because the
// thread that serves them is not the thread that runs the program's handlers.
#pragma once

#include "base/deadline.hpp"
#include "model/window.hpp"

namespace deskhand::win {

/// Throws `unresponsive` if the window belongs to a frozen Java program. It cannot tell that while
/// the program's Access Bridge is off.
void require_java_to_respond(const Window& window, Deadline deadline);

}  // namespace deskhand::win
