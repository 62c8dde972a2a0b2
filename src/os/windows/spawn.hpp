// Starts other programs, with no shell and none of this process's handles.
#pragma once

#include <memory>

#include "os/process.hpp"

namespace deskhand::win {

/// The one string from which `CommandLineToArgvW` and the C runtime get `words` back.
std::string command_line_for(const std::vector<std::string>& words);

/// Sorted, with a null after each entry, as `CreateProcessW` takes it.
std::wstring environment_block(const Environment& environment);

/// By its path, on PATH (where the Store's aliases are), or as installers register it.
std::optional<std::string> find_program(const std::string& program, const Context& context);

std::unique_ptr<Child> spawn(const LaunchRequest& request, const Context& context);

}  // namespace deskhand::win
