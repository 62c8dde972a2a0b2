// Describes the commands, their parameters and their results as JSON, for `docs json` and for MCP.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// Returns a JSON schema that has only the parameter's type.
Json type_schema(const Parameter& parameter);

/// Returns what `docs json` prints. docs/reference/protocol.md describes the format.
Json describe_api(const Table& table);

}  // namespace deskhand
