// The tables in which deskhand speaks other tools' languages. docs/migrating.md lists how each
// differs from its original.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

void add_flaui_tools(Table& table);
void add_windows2text_tools(Table& table);
void add_windeskctl_commands(Table& table);

/// Runs a command line in the language that `--dialect` names, or else that the program's own file
/// name does. Returns the exit code.
int run_program(std::string_view program, std::vector<std::string> words);

}  // namespace deskhand
