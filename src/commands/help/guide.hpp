// What an agent needs to know beside the commands' own help.
#pragma once

#include <string_view>

namespace deskhand {

/// A few lines, for an MCP client's instructions.
std::string_view short_guide();
/// In Markdown. The head of the reference page.
std::string_view long_guide();

}  // namespace deskhand
