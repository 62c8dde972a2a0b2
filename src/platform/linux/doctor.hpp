// The checks behind `doctor`.
#pragma once

#include <vector>

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/x11/connection.hpp"
#include "platform/platform.hpp"

namespace deskhand {

struct DesktopConnections {
  const Environment& environment;
  /// Either may be null.
  sd_bus* accessibility_bus;
  x11::Connection* x;
  Windows& windows;
};

std::vector<Check> diagnose_desktop(const DesktopConnections& connections, bool fix,
                                    Deadline deadline);

}  // namespace deskhand
