// This build's version, from CMakeLists.txt.
#pragma once

#include <string_view>

namespace deskhand {

std::string_view version();

/// What it was built for: "linux" or "windows", and "x86_64" or "aarch64".
std::string_view system_name();
std::string_view processor_name();

}  // namespace deskhand
