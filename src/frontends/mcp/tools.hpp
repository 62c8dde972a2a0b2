// A command table as MCP tools. A tool that gathers several commands takes an `action`.
#pragma once

#include <string>

#include "commands/table/command.hpp"

namespace deskhand {

/// The array for `tools/list`, in a form that every known client accepts.
Json describe_tools(const Table& table, const Policy& policy);

bool has_tool(const Table& table, const std::string& tool);

/// Throws `bad_argument`. `arguments` is an object.
Call prepare_tool_call(const Table& table, const std::string& tool, const Json& arguments);

/// The type alone.
Json type_schema(const Parameter& parameter);

}  // namespace deskhand
