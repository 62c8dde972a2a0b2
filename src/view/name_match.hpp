// Compares a caller's text with the text of a program.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace deskhand {

/// A whole name that a caller gave, as in a selector or a menu path.
class WantedName {
 public:
  explicit WantedName(std::string_view text);

  /// Returns how much `name` differs, or nothing if it is another name. An exact name gives 0. The
  /// number grows with a difference in spelling, in case, in a final ellipsis or colon, and last in
  /// letters that only fold alike, such as "ß" and "ss".
  ///
  /// If `has_access_key` is set, `name` may also be written "&Save", "_Save" or "保存(S)". Nothing
  /// like that is removed from the caller's text.
  std::optional<int> distance(std::string_view name, bool has_access_key = false) const;

  /// Returns whether a node could get this name from `text`: from all of the text, from its first
  /// line, or from the text and those that follow it. A text that passes need not match.
  bool may_be_made_from(std::string_view text) const;

 private:
  std::string text_;
  std::string folded_;
};

/// Returns a name in folded case, without a final ellipsis or colon.
std::string comparable_name(std::string_view name);

/// Returns whether `text` contains `part`, ignoring case and spelling. White space inside `part`
/// matches any white space.
bool contains_phrase(std::string_view text, std::string_view part);

/// Returns the number of characters in `text` up to the end of the first place that contains
/// `part`.
std::optional<std::size_t> end_of_phrase(std::string_view text, std::string_view part);

}  // namespace deskhand
