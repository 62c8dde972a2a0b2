// The text that `--file` names.
#pragma once

#include <string>

#include "model/context.hpp"

namespace deskhand {

/// `-` is standard input. A byte order mark is dropped, and UTF-16 that has one is converted.
std::string read_text_source(const std::string& path, const Context& context);

}  // namespace deskhand
