// Declares the command `mcp`, which runs the MCP server on standard input and output.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// The result of `mcp`. The command line prints nothing for it, because the output belongs to the
/// protocol.
struct Served {};

std::string as_text(Served served);
void write_json(Served served, Json& json);

void add_mcp_command(Table& table);

}  // namespace deskhand
