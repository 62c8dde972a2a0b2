// Shells' completions, from the command table.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// For "bash", "zsh", "fish" or "powershell".
std::string completions_for(const Table& table, std::string_view shell);

}  // namespace deskhand
