// Starts other programs. No shell is involved, and the program inherits none of this process's
// handles.
#pragma once

#include <memory>

#include "os/process.hpp"

namespace deskhand::win {

std::vector<std::string> words_of_command_line(const wchar_t* line);
/// Returns the command line that `CommandLineToArgvW` and the C runtime split back into `words`.
std::string command_line_for(const std::vector<std::string>& words);

/// Returns the variables in the form that `CreateProcessW` takes: sorted, with a null character
/// after each.
std::wstring environment_block(const Environment& environment);

/// Returns the program's path. `program` is either a path, or a name that is looked up on PATH, in
/// the system folders, among the Store's aliases and in the App Paths registry key.
std::optional<std::string> find_program(const std::string& program, const Context& context);

/// Returns whether `find_program` finds a program or a batch file, and not a document.
bool is_program(const std::string& program, const Context& context);

std::unique_ptr<Child> spawn(const LaunchRequest& request, const Context& context);

}  // namespace deskhand::win
