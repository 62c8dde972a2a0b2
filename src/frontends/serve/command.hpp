// Declares the command `serve`, which runs commands that arrive as lines of JSON.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_serve_command(Table& table);

}  // namespace deskhand
