// Debian ships fmt only as a shared library, which would load the shared C++ runtime at every
// start. Its header-only form costs ten seconds a file, so this is the one file that uses it.
#define FMT_HEADER_ONLY
#include "base/format.hpp"

#include <fmt/format.h>

namespace deskhand {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace deskhand
