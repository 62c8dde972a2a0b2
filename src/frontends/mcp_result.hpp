// A command's result as a tool's: its text, and its pictures as image blocks.
#pragma once

#include "commands/result.hpp"

namespace deskhand {

Json tool_result(const Result& result);

}  // namespace deskhand
