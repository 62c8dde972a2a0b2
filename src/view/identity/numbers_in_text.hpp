// Tells the numbers that count something from the numbers that name something.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace deskhand {

/// Which numbers `mask_numbers` hides. Each value includes the values before it.
enum class Masking : std::uint8_t {
  Nothing,
  /// "in 30 seconds", "2 min left"
  Countdowns,
  /// "12 MB", "3 of 10 kB/s", "45%", "4 unread", "Inbox (3)"
  Quantities,
  /// A number below 100 that stands alone, and a time with seconds.
  SmallCounts,
  /// Any number that stands alone.
  Counts,
};

/// Replaces each run of such numbers, with their units, by one mark. A number that names something
/// always stays, as in "Invoice 1041", "#7", "$5", "IMG_0042.jpg" and "2024-01-05".
std::string mask_numbers(std::string_view text, Masking masking);

/// Returns the text with one mark in place of every number, whether it counts or names.
std::string mask_all_digits(std::string_view text);

/// Returns "page 3" for a text such as "Page 3 of 10", "Slide 3", or "3 / 10". Returns nothing if
/// the text does not tell a position among pages.
std::optional<std::string> page_number_in(std::string_view text);

}  // namespace deskhand
