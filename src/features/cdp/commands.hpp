// The commands that use the Chrome DevTools Protocol: `cdp-attach`, and `launch --cdp`.
#pragma once

#include "commands/table/command.hpp"
#include "engine/desktop/launch.hpp"

namespace deskhand {

void add_cdp_command(Table& table);

/// Launches the program with DevTools on `port`. Port 0 means any free port.
Result launch_with_port(Session& session, ProgramRequest request, int port);

}  // namespace deskhand
