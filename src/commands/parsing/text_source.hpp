// Reads the text of `--file`.
#pragma once

#include <string>

#include "model/context.hpp"

namespace deskhand {

/// The path `-` means standard input. A byte order mark is dropped, and UTF-16 with such a mark is
/// converted to UTF-8.
std::string read_text_source(const std::string& path, const Context& context);

}  // namespace deskhand
