// Formats commands and parameters for `help`, the reference, the man page and the skill file.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// Returns, for example, `--root TARGET`.
std::string spelling_of(const Parameter& parameter);
/// Returns, for example, `fill TARGET [TEXT]`.
std::string usage_of(const Command& command);
std::string help_of(const Parameter& parameter);
std::string description_of(const Command& command);
/// Returns the text of docs/reference/commands.md.
std::string reference(const Table& table);

}  // namespace deskhand
