// Debian ships fmt only as a shared library, which would load the shared C++ runtime at every
// start. The header-only form of fmt adds ten seconds to each file that includes it, so only this
// file does.
#define FMT_HEADER_ONLY
#include "base/format.hpp"

#include <fmt/format.h>

namespace deskhand {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace deskhand
