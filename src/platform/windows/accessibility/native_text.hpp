// A text as its control stores it, in UTF-16, and the same text as deskhand shows it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/rich_text.hpp"

namespace deskhand::win {

/// What is left out of a text, beside all that `plain_text` leaves out.
enum class TextTrim : std::uint8_t {
  None,
  /// The last paragraph of a rich editor ends with a break that nobody has typed.
  FinalBreak,
  /// A terminal fills each line with spaces, and its screen with empty lines.
  Padding,
};

/// The UTF-16 units from `begin` up to, but not including, `end`.
struct UnitSpan {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const UnitSpan&) const = default;
};

class NativeText {
 public:
  explicit NativeText(std::wstring units, TextTrim trim = TextTrim::None);

  const std::wstring& units() const { return units_; }
  const std::string& plain() const { return plain_; }

  /// Returns how many characters of the plain text start before this unit.
  std::size_t offset_of(std::size_t unit) const;
  TextSpan span_of(UnitSpan span) const { return {offset_of(span.begin), offset_of(span.end)}; }
  /// The span must lie within the plain text. An embedded object at its edge stays outside it.
  UnitSpan units_of(TextSpan span) const;

  /// Returns the plain text with this selection. The caret is at the selection's end.
  RichText with_selection(UnitSpan selection) const;
  /// Returns the plain text, with an anchor for each embedded object.
  RichText without_selection() const;
  /// Throws `changed_before_sending` unless the plain text starts with `start`.
  void require_start(std::string_view start) const;

 private:
  /// Returns how many units the character that starts at this unit has.
  std::size_t width_at(std::size_t unit) const;

  std::wstring units_;
  std::string plain_;
  /// The unit at which each character of the plain text starts.
  std::vector<std::uint32_t> starts_;
};

/// Returns the start of a selection's text, for `Node::selected_text`.
std::string shortened_selection(std::string_view selected);

/// Returns a colour in the form of `TextFormat::color`.
std::string color_text(unsigned red, unsigned green, unsigned blue);

/// Appends the run, or extends the last run if that has the same format. An empty run is dropped.
void append_run(std::vector<TextRun>& runs, TextRun run);

}  // namespace deskhand::win
