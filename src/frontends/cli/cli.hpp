// The command line: one command a process.
#pragma once

#include <string>
#include <vector>

#include "commands/table/command.hpp"

namespace deskhand {

/// Runs the command that `words` spell, prints its result, and returns the exit code.
int run_command_line(const Table& table, const std::vector<std::string>& words);

/// Prints a failure as that would.
int refuse_command_line(const Error& error, const std::vector<std::string>& words);

}  // namespace deskhand
