// A dialect's table as MCP tools, in the forms that the originals have.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

Json describe_dialect_tools(const Table& table, const Policy& policy);
/// Throws `bad_argument`. An unknown argument is ignored, unless it looks like a slip for a known
/// one.
Call prepare_dialect_call(const Table& table, const std::string& tool, const Json& arguments);
/// Notes are a block of their own, so that the first stays as a script expects it.
Json dialect_result(const Dialect& dialect, const Result& result);

}  // namespace deskhand
