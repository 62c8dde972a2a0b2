// The guide texts, which explain what the help of single commands does not.
#pragma once

#include <string_view>

namespace deskhand {

/// Returns a few sentences, which the MCP server gives to its client as instructions.
std::string_view short_guide();
/// Returns the first part of the reference page, in Markdown.
std::string_view long_guide();

}  // namespace deskhand
