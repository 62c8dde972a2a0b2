// Moves, resizes and closes windows, through the window manager if one is running.
#pragma once

#include "platform/linux/x11/connection.hpp"
#include "platform/platform.hpp"

namespace deskhand::x11 {

void send_command(Connection& x, const Window& window, WindowCommand command, Deadline deadline);

/// `rect` is measured as in `list_windows`: inside the frame, and without the shadow.
void place_window(Connection& x, xcb_window_t window, const Rect& rect, Deadline deadline);

}  // namespace deskhand::x11
