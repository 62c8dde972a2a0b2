// The `Accessibility` interface, implemented with AT-SPI.
#pragma once

#include <memory>

#include "platform/linux/dbus/bus.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

/// `bus` is the accessibility bus, and must outlive the result. It is null if the desktop has none.
std::unique_ptr<Accessibility> make_accessibility(sd_bus* bus, const Context& context);

}  // namespace deskhand::atspi
