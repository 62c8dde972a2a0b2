// The clipboard keeper is a process that serves the content of `clipboard set` until another
// program takes the clipboard.
#pragma once

#include <string>

#include "model/context.hpp"

namespace deskhand::x11 {

/// The flag that starts deskhand as the keeper. The next argument is the content's target (its X11
/// format), and descriptor 3 holds the content.
inline constexpr const char* keeper_flag = "--keep-clipboard";
/// The process name of the keeper.
inline constexpr const char* keeper_name = "deskhand";

/// The keeper's main function. Returns the exit code.
int keep_clipboard(const Environment& environment, const std::string& target);

/// Serves the content on a thread, because a library has no program to start. The content is lost
/// when the process ends.
void keep_clipboard_here(const Environment& environment, const std::string& target,
                         const std::string& content);
/// Returns whether a thread of this process is serving the clipboard.
bool keeps_clipboard_here();

}  // namespace deskhand::x11
