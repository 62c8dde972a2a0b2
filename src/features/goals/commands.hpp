// Declares the commands `decide`, `step` and `run`.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_goal_commands(Table& table);

}  // namespace deskhand
