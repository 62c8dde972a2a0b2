// Merges two sources into one list of windows. AT-SPI provides the trees. X11 provides the
// geometry, the stacking order, the focus, and the windows of programs that have no tree or are
// frozen. Either source may be missing.
#pragma once

#include <memory>
#include <string>

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/x11/connection.hpp"
#include "platform/platform.hpp"

namespace deskhand {

/// Both connections must outlive the result. `wayland` means that X11 does not see every window.
/// `display` is the X server that the caller named, even if `x` is null.
std::unique_ptr<Windows> make_windows(sd_bus* accessibility_bus, x11::Connection* x, bool wayland,
                                      const std::string& display);

}  // namespace deskhand
