// Errors that every backend reports in the same words.
#pragma once

#include <string_view>

#include "base/error.hpp"

namespace deskhand {

/// Returns the error "the program `what`". Use it when the program will not do something through
/// accessibility, and nothing was sent.
Error program_refused(std::string_view what);

Error nothing_to_scroll();

/// `Accessibility::read_text` was called for a control that has no text interface.
Error no_text_interface();

/// A witness of `Accessibility::perform` no longer has the text that it had in the latest read.
Error changed_before_sending();

/// Parses `text` as a number from `lowest` to `highest`, or throws `bad_argument`. If `lowest` is
/// not below `highest`, every number is accepted.
double number_within(std::string_view text, double lowest, double highest);

}  // namespace deskhand
