// The text of a field or a document, with its selection, its formats and its structure. Every
// offset counts Unicode code points from 0, whatever unit the toolkit counts in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace deskhand {

/// The characters from `begin` up to, but not including, `end`. An empty span is a caret's place.
struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool empty() const { return begin == end; }
  bool operator==(const TextSpan&) const = default;
};

/// A text or a number is empty or 0 if the toolkit does not report it.
struct TextFormat {
  std::string font;
  /// The size in points.
  double size = 0;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool strikethrough = false;
  /// Colours have the form "#rrggbb".
  std::string color;
  std::string background;
  /// The name of the paragraph's style.
  std::string style;
  /// The address that the text links to.
  std::string link;

  bool operator==(const TextFormat&) const = default;
};

struct TextRun {
  TextSpan span;
  TextFormat format;
};

/// A part of the text that has a role in the document's structure.
struct TextBlock {
  enum class Kind : std::uint8_t { Heading, ListItem, Cell };

  Kind kind = Kind::Heading;
  /// The span leaves out the line break or the tab that follows the block.
  TextSpan span;
  /// The level of a heading or the depth of a list item, from 1. The text of an item starts with
  /// its bullet or number, if the toolkit reports that.
  int level = 1;

  /// A cell's place in its table, from 0. The cells of one table have the same `table`.
  std::int32_t table = 0;
  std::int32_t row = 0;
  std::int32_t column = 0;
};

/// How much `Accessibility::read_text` reads beside the text, the selection and the caret.
enum class TextDetail : std::uint8_t {
  Plain,
  /// The runs that overlap the selection, or else the run that typing at the caret would continue.
  SelectionFormat,
  /// All runs and all blocks.
  Structure,
};

struct RichText {
  /// This is the same text that `read` gives for the control.
  std::string text;
  /// The selection is never empty. Of several selections, this is the first.
  std::optional<TextSpan> selection;
  std::optional<std::size_t> caret;
  /// Some text is selected, and the program does not tell which. The caret is at one end of it.
  bool hides_selection = false;

  /// The runs are in order, and do not overlap. A toolkit that reports no formats gives no runs.
  std::vector<TextRun> runs;
  /// The blocks are in the order of their starts.
  std::vector<TextBlock> blocks;
  /// These parts stand for more than their text, as a field or a footnote's mark does. Replacing
  /// such a
  /// part would destroy what it stands for. An empty span is an anchor between two characters.
  std::vector<TextSpan> anchors;
  /// The program withheld the text of this many paragraphs, so `text` may be incomplete.
  std::size_t unread = 0;
};

struct TextEdit {
  enum class Kind : std::uint8_t {
    /// Selects the span and scrolls to it. An empty span places the caret.
    Select,
    /// Puts `replacement` in place of the span, and leaves all other text and formats as they are.
    Replace,
  };

  Kind kind = Kind::Select;
  TextSpan span;
  std::string replacement;
};

}  // namespace deskhand
