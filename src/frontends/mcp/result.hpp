// Converts a command's result into an MCP tool result, with a text block and image blocks.
#pragma once

#include "commands/table/result.hpp"

namespace deskhand {

Json tool_result(const Result& result);

/// Returns a text block. A text that is too long for a client is cut.
Json text_block(std::string text);
/// Returns the image blocks. For a picture that does not fit in the reply, adds a note instead.
Json picture_blocks(const std::vector<std::string>& pictures, std::vector<std::string>& notes);

}  // namespace deskhand
