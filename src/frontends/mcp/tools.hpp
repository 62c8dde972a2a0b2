// Presents a command table as MCP tools. A tool that has several commands takes an `action`.
#pragma once

#include <string>

#include "commands/table/command.hpp"

namespace deskhand {

/// Returns the array for `tools/list`, in a form that every known client accepts.
Json describe_tools(const Table& table, const Policy& policy);

bool has_tool(const Table& table, const std::string& tool);

/// Selects the tool's command, and checks its arguments. `arguments` must be an object. Throws
/// `bad_argument`.
Call prepare_tool_call(const Table& table, const std::string& tool, const Json& arguments);

/// Returns whether a client may run the command without asking its user. A command that can replace
/// a file does not count, unless the owner's policy forbids all writing.
bool is_harmless(const Command& command, const Policy& policy);

/// Returns the table of `mcp --tools core`, in which only the core commands have a tool.
Table with_core_tools(Table table);

}  // namespace deskhand
