// Starts the servers of a private desktop: Xvfb, D-Bus, the accessibility bus and a window manager.
#pragma once

#include <string>
#include <vector>

#include "platform/linux/private_desktop/record.hpp"
#include "platform/private_desktop.hpp"

namespace deskhand {

/// Returns the Debian packages that a private desktop needs and that this machine lacks.
std::vector<std::string> missing_desktop_packages(const Environment& environment);

/// Starts the servers, waits until all of them respond, and adds their addresses to `record`.
void start_servers(const Context& context, DesktopRecord& record, ScreenSize size,
                   Deadline deadline);

/// Returns 16 random bytes as hexadecimal digits.
std::string random_token();

}  // namespace deskhand
