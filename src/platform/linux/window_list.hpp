// Merges two sources into one list of windows. AT-SPI provides the trees. The display server
// provides the geometry, the stacking order, the focus, and the windows of programs that have no
// tree or are frozen.
#pragma once

#include <memory>

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/display/server.hpp"
#include "platform/platform.hpp"

namespace deskhand {

/// The bus may be null. The arguments must outlive the result.
std::unique_ptr<Windows> make_windows(sd_bus* accessibility_bus, WindowManager& manager);

}  // namespace deskhand
