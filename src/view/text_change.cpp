#include "view/text_change.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/node.hpp"

namespace deskhand {
namespace {

/// An excerpt has up to this many unchanged characters on each side.
constexpr std::size_t max_context = 24;

std::size_t common_start(std::u32string_view one, std::u32string_view other) {
  return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

std::size_t common_end(std::u32string_view one, std::u32string_view other) {
  const auto backwards = std::views::reverse(one);
  const auto other_backwards = std::views::reverse(other);
  return static_cast<std::size_t>(std::ranges::mismatch(backwards, other_backwards).in1 -
                                  backwards.begin());
}

/// Returns the range with its context, which ends between two words if the text allows that.
TextExcerpt excerpt_around(std::u32string_view text, std::size_t begin, std::size_t end) {
  constexpr std::u32string_view spaces = U" \t\n";
  std::size_t first = begin - std::min(begin, max_context);
  std::size_t last = std::min(text.size(), end + max_context);
  if (const std::size_t space = text.find_first_of(spaces, first);
      first > 0 && space + 1 < begin && space != std::u32string_view::npos)
    first = space + 1;
  if (const std::size_t space = text.find_last_of(spaces, last);
      last < text.size() && space > end && space != std::u32string_view::npos)
    last = space;
  return {encode_utf8(text.substr(first, last - first)), first > 0, last < text.size()};
}

std::vector<std::string_view> lines_on(std::string_view screen) {
  std::vector<std::string_view> lines = split(screen, '\n');
  for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of(" \r") + 1);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::string preview_of_lines(std::span<const std::string_view> lines) {
  constexpr std::size_t max_length = 2000;
  const std::string text = join(std::vector<std::string>(lines.begin(), lines.end()), "\n");
  const std::size_t length = character_count(text);
  return length > max_length ? formatted("…{}", slice(text, length - max_length, length)) : text;
}

}  // namespace

std::string TextExcerpt::shown(std::size_t limit) const {
  return formatted("{}{}{}", starts_inside ? "…" : "", elide_middle(text, limit),
                   ends_inside ? "…" : "");
}

TextChange changed_part(std::string_view before, std::string_view after) {
  const std::u32string was = decode_utf8(before);
  const std::u32string now = decode_utf8(after);
  const std::size_t start = common_start(was, now);
  const std::size_t end = std::min(common_end(was, now), std::min(was.size(), now.size()) - start);
  return {excerpt_around(was, start, was.size() - end),
          excerpt_around(now, start, now.size() - end)};
}

std::optional<TextChange> changed_part_of_ends(std::string_view before, std::string_view after) {
  constexpr std::size_t half = max_node_value_length / 2;
  // Where the change ends is unknown, because the kept parts shift when the length changes.
  constexpr std::size_t shown_length = 60;
  const std::u32string was = decode_utf8(before);
  const std::u32string now = decode_utf8(after);
  if (const std::size_t start = common_start(was, now); start < half) {
    const auto from_start = [&](std::u32string_view text) {
      TextExcerpt part = excerpt_around(text.substr(0, half), start, start + shown_length);
      part.ends_inside = part.ends_inside || text.size() > half;
      return part;
    };
    return TextChange{from_start(was), from_start(now)};
  }
  const std::size_t end = common_end(was, now);
  if (end >= half) return std::nullopt;
  const auto up_to_end = [&](std::u32string_view text) {
    const std::size_t last = half - end;
    TextExcerpt part =
        excerpt_around(text.substr(text.size() - half), last - std::min(last, shown_length), last);
    part.starts_inside = true;
    return part;
  };
  return TextChange{up_to_end(was), up_to_end(now)};
}

std::string screen_preview(std::string_view screen) { return preview_of_lines(lines_on(screen)); }

std::string new_lines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> was = lines_on(before);
  const std::vector<std::string_view> now = lines_on(after);
  // The last earlier line is the cursor's line, which may have grown or been drawn again.
  for (std::size_t scrolled = 0; scrolled + 1 < was.size(); ++scrolled) {
    const std::span<const std::string_view> kept =
        std::span(was).subspan(scrolled, was.size() - scrolled - 1);
    if (kept.size() >= now.size() || !std::ranges::equal(kept, std::span(now).first(kept.size())))
      continue;
    const bool is_same_line = now[kept.size()] == was.back() && kept.size() + 1 < now.size();
    return preview_of_lines(std::span(now).subspan(kept.size() + (is_same_line ? 1 : 0)));
  }
  return preview_of_lines(now);
}

}  // namespace deskhand
