// Has the shell open an application, a document or a URI. A program that the shell starts inherits
// the environment of the process that asked, and this process's environment may be stripped or
// hold secrets. A helper process therefore asks the shell.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "os/process.hpp"

namespace deskhand::win {

inline constexpr const char* shell_open_flag = "--shell-open";

/// Runs in the helper process. Returns the helper's exit code, which is the id of the started
/// process, or 0 if the shell started no process, or a negative HRESULT.
int run_shell_open(const std::string& target, const std::vector<std::string>& arguments);

/// Opens `request.opening`, and returns when the shell has done so.
std::unique_ptr<Child> open_through_shell(const LaunchRequest& request, const Context& context,
                                          Deadline deadline);

}  // namespace deskhand::win
