// The process that holds what `clipboard set` was given, until something else is copied.
#pragma once

#include <string>

#include "model/context.hpp"

namespace deskhand::x11 {

/// Its other argument is the content's target. The content is its descriptor 3.
inline constexpr const char* keeper_flag = "--keep-clipboard";
/// Its process's name.
inline constexpr const char* keeper_name = "deskhand";

int keep_clipboard(const Environment& environment, const std::string& target);

/// For a library, which has no program to start: on a thread, and so until its process ends.
void keep_clipboard_here(const Environment& environment, const std::string& target,
                         const std::string& content);
bool keeps_clipboard_here();

}  // namespace deskhand::x11
