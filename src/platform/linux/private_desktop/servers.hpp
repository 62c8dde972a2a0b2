// Brings up the servers of a private desktop: Xvfb, D-Bus, the accessibility bus, a window manager.
#pragma once

#include <string>
#include <vector>

#include "platform/linux/private_desktop/record.hpp"
#include "platform/private_desktop.hpp"

namespace deskhand {

/// The Debian packages whose programs a private desktop needs and this machine lacks.
std::vector<std::string> missing_desktop_packages(const Environment& environment);

/// Returns once all answer, with their addresses added to `record`.
void start_servers(const Context& context, DesktopRecord& record, ScreenSize size,
                   Deadline deadline);

/// As hexadecimal digits.
std::string random_token();

}  // namespace deskhand
