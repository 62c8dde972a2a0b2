// Presents a dialect's table as MCP tools, in the forms that the original programs use.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

Json describe_dialect_tools(const Table& table, const Policy& policy);
/// Throws `bad_argument`. An unknown argument is ignored, unless it looks like a misspelling of a
/// known argument.
Call prepare_dialect_call(const Table& table, const std::string& tool, const Json& arguments);
/// Puts the notes in a separate block, so that the first block has the text that existing scripts
/// expect.
Json dialect_result(const Dialect& dialect, const Result& result);

}  // namespace deskhand
