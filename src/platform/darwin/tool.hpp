// Runs a short program that writes its result into a file.
#pragma once

#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand::mac {

/// Runs `command` with the path of a new file as its last argument, and returns what the program
/// wrote there. The result is empty if the program failed. The program is killed at the deadline.
std::string file_from_tool(const Context& context, std::vector<std::string> command,
                           Deadline deadline);

}  // namespace deskhand::mac
