// The checks that the `doctor` command runs on Linux.
#pragma once

#include <vector>

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/display/server.hpp"
#include "platform/platform.hpp"

namespace deskhand {

struct DesktopConnections {
  const Environment& environment;
  /// The bus may be null.
  sd_bus* accessibility_bus;
  DisplayServer& display_server;
  Windows& windows;
};

std::vector<Check> diagnose_desktop(const DesktopConnections& connections, bool fix,
                                    Deadline deadline);

}  // namespace deskhand
