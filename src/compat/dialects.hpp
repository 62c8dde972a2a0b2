// The dialects, which are command tables that imitate other programs. docs/guides/migrating.md
// lists how each dialect differs from its original.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// The table must have deskhand's standard commands.
void adapt_to_agent_win(Table& table);
void add_flaui_tools(Table& table);
void add_windows2text_tools(Table& table);
void add_windeskctl_commands(Table& table);

/// Runs a command line, and returns the exit code. `--dialect` selects the table; without that
/// flag, the program's own file name selects it.
int run_program(std::string_view program, std::vector<std::string> words);

}  // namespace deskhand
