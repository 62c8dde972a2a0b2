// Finds the part of a text that has changed, so that a diff can show that part and not both ends.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace deskhand {

/// A range of a text, and whether the text goes on before and after that range.
struct TextExcerpt {
  std::string text;
  bool starts_inside = false;
  bool ends_inside = false;

  /// Returns the text, shortened to about `limit` characters, with an ellipsis for what is missing.
  std::string shown(std::size_t limit) const;
};

/// The same place in two versions of a text.
struct TextChange {
  TextExcerpt before;
  TextExcerpt after;
};

/// Returns what lies between the first and the last difference, with a few words on each side.
TextChange changed_part(std::string_view before, std::string_view after);

/// Does the same for values of which a node keeps only the start and the end. The result begins at
/// the first difference, or else ends at the last difference. Returns nothing if the kept parts are
/// equal.
std::optional<TextChange> changed_part_of_ends(std::string_view before, std::string_view after);

/// Returns a terminal's screen without the blank lines below the cursor. Of a very large screen,
/// only the end is returned.
std::string screen_preview(std::string_view screen);

/// Returns the lines of a terminal's screen that the earlier screen did not have, also if the
/// earlier lines have scrolled up.
std::string new_lines(std::string_view before, std::string_view after);

}  // namespace deskhand
