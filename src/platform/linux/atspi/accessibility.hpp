// The accessibility side of the seam, over AT-SPI.
#pragma once

#include <memory>

#include "platform/linux/dbus/bus.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

/// `bus` is the accessibility bus, or null where the desktop has none. It must outlive the result.
std::unique_ptr<Accessibility> make_accessibility(sd_bus* bus, const Context& context);

}  // namespace deskhand::atspi
