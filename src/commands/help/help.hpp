// How help spells a command, for what else is made from the table.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// `--root TARGET`
std::string spelling_of(const Parameter& parameter);
/// `fill TARGET [TEXT]`
std::string usage_of(const Command& command);
std::string help_of(const Parameter& parameter);
std::string description_of(const Command& command);
/// docs/reference.md.
std::string reference(const Table& table);

}  // namespace deskhand
