// A command's result as a tool's: its text, and its pictures as image blocks.
#pragma once

#include "commands/table/result.hpp"

namespace deskhand {

Json tool_result(const Result& result);

/// Cut to what a client takes.
Json text_block(std::string text);
/// A picture that does not fit gets a note instead.
Json picture_blocks(const std::vector<std::string>& pictures, std::vector<std::string>& notes);

}  // namespace deskhand
