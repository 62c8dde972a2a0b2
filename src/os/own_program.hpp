// The executable file of the running deskhand program.
#pragma once

#include <string>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

/// Returns the absolute path of the running program.
std::string own_program_path();

/// Returns a text that differs between any two builds of the program.
std::string build_stamp();

/// Starts another process of this program. The process uses the caller's state folder, but does not
/// inherit the caller's terminal, working folder or settings. Its output goes to `log_path`.
void start_own_program(const Context& context, const std::vector<std::string>& arguments,
                       const std::string& log_path);

}  // namespace deskhand
