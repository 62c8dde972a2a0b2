// Declares the commands `trace start`, `stop`, `view` and `export`.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_trace_commands(Table& table);

}  // namespace deskhand
