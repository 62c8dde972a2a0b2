// The written parts of the help: what no command's declaration says.
#pragma once

#include <string>
#include <string_view>

namespace deskhand {

/// Returns the instructions that an MCP client gives to its model.
std::string_view short_guide();

/// Returns the sections of the reference that come before the commands.
std::string long_guide();

/// Returns the skill file, without its list of commands.
std::string skill_guide();

}  // namespace deskhand
