// cdp-attach, and launch --cdp.
#pragma once

#include "commands/result.hpp"
#include "engine/launch.hpp"

namespace deskhand {

/// With 0, on any port that is free.
Result launch_with_port(Session& session, ProgramRequest request, int port);

}  // namespace deskhand
