// The checks that the `doctor` command runs on Linux.
#pragma once

#include <vector>

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/x11/connection.hpp"
#include "platform/platform.hpp"

namespace deskhand {

struct DesktopConnections {
  const Environment& environment;
  /// Each of the two connections may be null.
  sd_bus* accessibility_bus;
  x11::Connection* x;
  Windows& windows;
};

std::vector<Check> diagnose_desktop(const DesktopConnections& connections, bool fix,
                                    Deadline deadline);

}  // namespace deskhand
