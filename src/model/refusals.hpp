// Refusals that every backend makes in the same words.
#pragma once

#include <string_view>

#include "base/error.hpp"

namespace deskhand {

/// "the program `what`": it will not do this through accessibility, and nothing was sent.
Error program_refused(std::string_view what);

Error nothing_to_scroll();

/// Throws `bad_argument` unless `text` is a number in the range. An empty range holds any number.
double number_within(std::string_view text, double lowest, double highest);

}  // namespace deskhand
