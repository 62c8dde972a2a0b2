// The text of a field or a document, with the object and the offset that each part came from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/rich_text.hpp"
#include "platform/linux/atspi/protocol.hpp"

namespace deskhand::atspi {

/// An object that has the Text interface.
struct TextSource {
  Object object;
  std::u32string content;
  /// The object's offsets count a character beyond U+FFFF twice, as those of Qt, LibreOffice,
  /// Firefox and Java do.
  bool counts_utf16 = false;

  /// These two convert between an index in `content` and an offset of the object.
  std::int32_t offset_at(std::size_t index) const;
  std::size_t index_at(std::int32_t offset) const;
};

/// A place between two characters of a source.
struct TextPlace {
  std::size_t source = 0;
  std::size_t index = 0;
};

class TextMap {
 public:
  /// Returns the number of the new source.
  std::size_t add_source(Object object, std::string_view content);
  /// Appends `run`, which repeats the source's content from `from` on, and may have separators that
  /// the content lacks. Returns the place after the run.
  TextPlace append(TextPlace from, std::u32string_view run);
  /// Appends a part of a source's content, and makes each mark of an embedded object an anchor.
  void append_without_marks(std::size_t source, TextSpan part);
  /// Appends text that belongs to no source.
  void append(std::u32string_view separator) { text_ += separator; }
  void pop_back();

  const std::u32string& text() const { return text_; }
  /// These two return the place of a span's first character, and the place after its last.
  std::optional<TextPlace> start_at(std::size_t offset) const;
  std::optional<TextPlace> end_at(std::size_t offset) const;
  /// Returns the parts of the text that show this span of a source.
  std::vector<TextSpan> spans_of(std::size_t source, TextSpan span) const;

  std::vector<TextSource> sources;
  std::vector<TextBlock> blocks;
  /// The objects that are links, each with the span of its text.
  std::vector<std::pair<Object, TextSpan>> links;
  /// See `RichText` for these two.
  std::vector<TextSpan> anchors;

  std::size_t unread = 0;

 private:
  /// Characters that follow each other both in the text and in a source. There may be none.
  struct Piece {
    TextSpan span;
    TextPlace place;
  };

  std::u32string text_;
  std::vector<Piece> pieces_;
  /// Has the indexes of each source's pieces.
  std::vector<std::vector<std::size_t>> pieces_by_source_;
};

}  // namespace deskhand::atspi
