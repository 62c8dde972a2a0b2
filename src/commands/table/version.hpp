// The version and the target of this build, as CMakeLists.txt sets them.
#pragma once

#include <string_view>

namespace deskhand {

std::string_view version();

/// Returns "linux" or "windows".
std::string_view system_name();
/// Returns "x86_64" or "aarch64".
std::string_view processor_name();

}  // namespace deskhand
