// An X server as the display server of a desktop.
#pragma once

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/display/server.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// The arguments must outlive the result. `accessibility_bus` may be null.
std::unique_ptr<DisplayServer> make_server(Connection& x, sd_bus* accessibility_bus,
                                           const Context& context);

/// Under Wayland, the result knows only the windows of XWayland.
std::unique_ptr<WindowManager> make_window_manager(Connection& x);

}  // namespace deskhand::x11
