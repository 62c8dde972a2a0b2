// The daemon's server. It runs each client's command on a separate thread, with that client's
// context.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// Serves until a client sends "stop" or `context` is cancelled. The caller must hold the daemon's
/// lock.
void serve_as_daemon(const Table& table, const Context& context);

}  // namespace deskhand
