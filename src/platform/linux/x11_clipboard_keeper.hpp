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

}  // namespace deskhand::x11
