// The command-line front end. Each process runs one command.
#pragma once

#include <string>
#include <vector>

#include "commands/table/command.hpp"

namespace deskhand {

/// Parses and runs the command in `words`, prints its result, and returns the exit code.
int run_command_line(const Table& table, const std::vector<std::string>& words);

/// Prints the error as `run_command_line` would, and returns the exit code.
int refuse_command_line(const Error& error, const std::vector<std::string>& words);

}  // namespace deskhand
