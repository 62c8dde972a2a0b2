// Declares the commands `daemon start`, `status` and `stop`.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_daemon_commands(Table& table);

}  // namespace deskhand
