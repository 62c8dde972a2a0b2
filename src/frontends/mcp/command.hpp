// Declares the command `mcp`, which runs the MCP server on standard input and output.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_mcp_command(Table& table);

}  // namespace deskhand
