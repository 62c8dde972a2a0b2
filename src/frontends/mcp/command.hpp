// `deskhand mcp`: the MCP server on standard input and output.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// The result of `mcp`, after which nothing more may be printed.
struct Served {};

std::string as_text(Served served);
void write_json(Served served, Json& json);

void add_mcp_command(Table& table);

}  // namespace deskhand
