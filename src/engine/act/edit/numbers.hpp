// Reads numbers as people write them, with a decimal point or a decimal comma.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/node.hpp"

namespace deskhand {

/// Returns each number that the text can mean. "1,500" means 1500 or 1.5, and "1,5" means only 1.5.
std::vector<double> readings_of(std::string_view text);

/// Returns the number in a displayed value, without a unit or currency sign before or after it.
std::string_view without_unit(std::string_view shown);

/// Rewrites the caller's number for a spin box or slider, without marks between groups of digits.
/// The result has a decimal point, unless `as_shown` asks for the mark that the program displays.
/// A text that is no number is returned as it is. Throws `bad_argument` if the text can mean two
/// numbers and the program's own numbers do not settle which number is meant.
std::string plain_number(const Tree& tree, NodeIndex field, const std::string& text, bool as_shown);

}  // namespace deskhand
