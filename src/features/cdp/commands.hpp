// cdp-attach, and launch --cdp.
#pragma once

#include "commands/table/command.hpp"
#include "engine/desktop/launch.hpp"

namespace deskhand {

void add_cdp_command(Table& table);

/// With 0, on any port that is free.
Result launch_with_port(Session& session, ProgramRequest request, int port);

}  // namespace deskhand
