#include "platform/linux/atspi/text/text_map.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace deskhand::atspi {

std::int32_t TextSource::offset_at(std::size_t index) const {
  const std::u32string_view before = std::u32string_view(content).substr(0, index);
  const auto is_astral = [](char32_t character) { return character > 0xFFFF; };
  return static_cast<std::int32_t>(std::ssize(before) +
                                   (counts_utf16 ? std::ranges::count_if(before, is_astral) : 0));
}

std::size_t TextSource::index_at(std::int32_t offset) const {
  if (!counts_utf16) return std::min(content.size(), static_cast<std::size_t>(std::max(0, offset)));
  std::size_t index = 0;
  for (; index < content.size() && offset > 0; ++index) offset -= content[index] > 0xFFFF ? 2 : 1;
  return index;
}

std::size_t TextMap::add_source(Object object, std::string_view content) {
  sources.push_back({std::move(object), decode_utf8(content)});
  pieces_by_source_.emplace_back();
  return sources.size() - 1;
}

TextPlace TextMap::append(TextPlace from, std::u32string_view run) {
  const std::u32string& content = sources[from.source].content;
  const auto start_piece = [&] {
    pieces_by_source_[from.source].push_back(pieces_.size());
    pieces_.push_back({{text_.size(), text_.size()}, from});
  };
  start_piece();
  for (const char32_t character : run) {
    const bool is_own = from.index < content.size() && content[from.index] == character;
    if (is_own && pieces_.back().span.end != text_.size()) start_piece();
    text_ += character;
    if (!is_own) continue;
    ++pieces_.back().span.end;
    ++from.index;
  }
  return from;
}

void TextMap::append_without_marks(std::size_t source, TextSpan part) {
  const std::u32string_view content =
      std::u32string_view(sources[source].content).substr(0, part.end);
  for (std::size_t begin = part.begin; begin <= part.end;) {
    const std::size_t end = std::min(content.find(U'\uFFFC', begin), part.end);
    append({source, begin}, content.substr(begin, end - begin));
    if (end < part.end) anchors.push_back({text_.size(), text_.size()});
    begin = end + 1;
  }
}

void TextMap::pop_back() {
  text_.pop_back();
  for (auto piece = pieces_.rbegin(); piece != pieces_.rend() && piece->span.end > text_.size();
       ++piece)
    piece->span = {std::min(piece->span.begin, text_.size()), text_.size()};
}

std::optional<TextPlace> TextMap::start_at(std::size_t offset) const {
  std::optional<TextPlace> touching;
  for (const Piece& piece : pieces_) {
    if (offset < piece.span.begin || offset > piece.span.end) continue;
    const TextPlace place{piece.place.source, piece.place.index + offset - piece.span.begin};
    if (offset < piece.span.end) return place;
    if (!touching || !piece.span.empty()) touching = place;
  }
  return touching;
}

std::optional<TextPlace> TextMap::end_at(std::size_t offset) const {
  for (const Piece& piece : pieces_) {
    if (piece.span.begin < offset && offset <= piece.span.end)
      return TextPlace{piece.place.source, piece.place.index + offset - piece.span.begin};
  }
  return start_at(offset);
}

std::vector<TextSpan> TextMap::spans_of(std::size_t source, TextSpan span) const {
  std::vector<TextSpan> spans;
  for (const std::size_t index : pieces_by_source_[source]) {
    const Piece& piece = pieces_[index];
    const std::size_t first = piece.place.index;
    const std::size_t begin = std::max(span.begin, first);
    const std::size_t end = std::min(span.end, first + piece.span.end - piece.span.begin);
    if (begin < end || (begin == end && span.empty()))
      spans.push_back({piece.span.begin + begin - first, piece.span.begin + end - first});
  }
  return spans;
}

}  // namespace deskhand::atspi
