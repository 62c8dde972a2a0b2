// Generates shell completion scripts from the command table.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// `shell` must be "bash", "zsh", "fish" or "powershell".
std::string completions_for(const Table& table, std::string_view shell);

}  // namespace deskhand
