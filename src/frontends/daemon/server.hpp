// The daemon: runs each client's command on a thread of its own, with that client's context.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// Until a client says "stop", or `context` is cancelled. The caller holds the daemon's lock.
void serve_as_daemon(const Table& table, const Context& context);

}  // namespace deskhand
