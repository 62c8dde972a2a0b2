// `deskhand replay`.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_replay_command(Table& table);

}  // namespace deskhand
