// A Wayland compositor as the display server of a desktop.
#pragma once

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/display/server.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::wayland {

/// The arguments must outlive the result, and both connections may be null. If no compositor can be
/// reached either, the result knows only what accessibility tells.
std::unique_ptr<DisplayServer> make_server(x11::Connection* xwayland, sd_bus* accessibility_bus,
                                           const Context& context, Deadline deadline);

}  // namespace deskhand::wayland
