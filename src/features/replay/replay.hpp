// Declares the command `replay`, which runs a script.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_replay_command(Table& table);

}  // namespace deskhand
