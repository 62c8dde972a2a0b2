// The parts of a backend that run in a process of their own, such as the clipboard keeper on X11.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace deskhand {

/// Runs the helper that `arguments` ask for, and returns its exit code. Returns nothing if the
/// arguments are an ordinary command line.
std::optional<int> run_backend_helper(const std::vector<std::string>& arguments);

}  // namespace deskhand
