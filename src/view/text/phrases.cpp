#include "view/text/phrases.hpp"

#include <algorithm>
#include <optional>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

char32_t plain_form(char32_t character) {
  if (character == U'‘' || character == U'’') return U'\'';
  if (character == U'“' || character == U'”' || character == U'„') return U'"';
  return character == 0xA0 || character == 0x202F ? U' ' : character;
}

/// Returns how many characters of the text the phrase's character at `index` takes at `at`.
std::size_t width_at(std::u32string_view text, std::size_t at, std::u32string_view phrase,
                     std::size_t index) {
  const bool skips_break = text.substr(at).starts_with(U" \n") && index + 1 < phrase.size() &&
                           phrase[index + 1] != U'\n';
  return skips_break ? 2 : 1;
}

std::optional<std::size_t> end_of_match(std::u32string_view text, std::size_t at,
                                        std::u32string_view phrase, PageBreaks breaks,
                                        bool is_exact) {
  for (std::size_t index = 0; index < phrase.size(); ++index) {
    if (at == text.size() || (text[at] != phrase[index] &&
                              (is_exact || plain_form(text[at]) != plain_form(phrase[index]))))
      return std::nullopt;
    at += breaks == PageBreaks::MaySplitLines ? width_at(text, at, phrase, index) : 1;
  }
  return at;
}

bool is_in_word(char32_t character) {
  return (character >= U'0' && character <= U'9') || (character >= U'a' && character <= U'z') ||
         (character >= U'A' && character <= U'Z') || (character >= 0xC0 && character < 0x2000);
}

/// Returns the words of the text, and each other character by itself.
std::vector<std::u32string_view> tokens_of(std::u32string_view text) {
  std::vector<std::u32string_view> tokens;
  while (!text.empty()) {
    const auto word = std::ranges::find_if_not(text, is_in_word) - text.begin();
    tokens.push_back(text.substr(0, std::max<std::size_t>(1, static_cast<std::size_t>(word))));
    text.remove_prefix(tokens.back().size());
  }
  return tokens;
}

/// A part of the phrase, and the part of the replacement that takes its place.
struct Hunk {
  TextSpan from;
  TextSpan to;
};

/// A combining mark, a joiner or a variation selector belongs to the character before it.
bool continues_character(std::u32string_view text, std::size_t at) {
  if (at == 0 || at >= text.size()) return false;
  const char32_t next = text[at];
  return (next >= 0x300 && next <= 0x36F) || next == 0x200D || text[at - 1] == 0x200D ||
         next == 0xFE0F || (next >= 0x1F3FB && next <= 0x1F3FF);
}

Hunk without_common_ends(Hunk hunk, std::u32string_view from, std::u32string_view to) {
  const auto has_both = [&] { return !hunk.from.empty() && !hunk.to.empty(); };
  while (has_both() && from[hunk.from.begin] == to[hunk.to.begin]) {
    ++hunk.from.begin;
    ++hunk.to.begin;
  }
  while (has_both() && from[hunk.from.end - 1] == to[hunk.to.end - 1]) {
    --hunk.from.end;
    --hunk.to.end;
  }
  return hunk;
}

/// Compares the words by their longest common subsequence.
std::vector<Hunk> differing_words(std::u32string_view from, std::u32string_view to) {
  constexpr std::size_t max_comparisons = 4'000'000;
  const std::vector<std::u32string_view> olds = tokens_of(from);
  const std::vector<std::u32string_view> news = tokens_of(to);
  const std::size_t width = news.size() + 1;
  if ((olds.size() + 1) * width > max_comparisons) return {{{0, from.size()}, {0, to.size()}}};
  // Each entry is the number of characters that the rest of the two texts can have in common.
  std::vector<std::size_t> common((olds.size() + 1) * width);
  const auto kept = [&](std::size_t row, std::size_t column) -> std::size_t& {
    return common[(row * width) + column];
  };
  for (std::size_t row = olds.size(); row-- > 0;) {
    for (std::size_t column = news.size(); column-- > 0;) {
      kept(row, column) = olds[row] == news[column]
                              ? kept(row + 1, column + 1) + olds[row].size()
                              : std::max(kept(row + 1, column), kept(row, column + 1));
    }
  }
  std::vector<Hunk> hunks{{}};
  for (std::size_t row = 0, column = 0; row < olds.size() || column < news.size();) {
    Hunk& last = hunks.back();
    const bool has_both = row < olds.size() && column < news.size();
    if (has_both && olds[row] == news[column]) {
      const std::size_t from_end = last.from.end + olds[row++].size();
      const std::size_t to_end = last.to.end + news[column++].size();
      hunks.push_back({{from_end, from_end}, {to_end, to_end}});
    } else if (has_both ? kept(row + 1, column) >= kept(row, column + 1) : row < olds.size()) {
      last.from.end += olds[row++].size();
    } else {
      last.to.end += news[column++].size();
    }
  }
  return hunks;
}

std::vector<Hunk> differences(std::u32string_view from, std::u32string_view to) {
  // An insertion at either end needs no comparison of words, which could find another alignment.
  std::vector<Hunk> words = to.starts_with(from) || to.ends_with(from)
                                ? std::vector<Hunk>{{{0, from.size()}, {0, to.size()}}}
                                : differing_words(from, to);
  std::vector<Hunk> hunks;
  for (const Hunk& word : words) {
    Hunk hunk = without_common_ends(word, from, to);
    if (hunk.from.empty() && hunk.to.empty()) continue;
    // A program selects only whole characters as a person sees them.
    while (hunk.from.begin > 0 && hunk.to.begin > 0 && continues_character(from, hunk.from.begin)) {
      --hunk.from.begin;
      --hunk.to.begin;
    }
    while (hunk.to.end < to.size() && continues_character(from, hunk.from.end)) {
      ++hunk.from.end;
      ++hunk.to.end;
    }
    if (!hunks.empty() && hunk.from.begin <= hunks.back().from.end) {
      hunks.back().from.end = hunk.from.end;
      hunks.back().to.end = hunk.to.end;
    } else {
      hunks.push_back(hunk);
    }
  }
  return hunks;
}

}  // namespace

std::vector<TextSpan> find_phrase(std::u32string_view text, std::u32string_view phrase,
                                  PageBreaks breaks) {
  std::vector<TextSpan> found;
  for (const bool is_exact : {true, false}) {
    for (std::size_t at = 0; at < text.size() && !phrase.empty();) {
      const std::optional<std::size_t> end = end_of_match(text, at, phrase, breaks, is_exact);
      if (end) found.push_back({at, *end});
      at = end.value_or(at + 1);
    }
    if (!found.empty()) break;
  }
  return found;
}

std::string in_context(std::u32string_view text, TextSpan span) {
  constexpr std::size_t margin = 30;
  const std::size_t begin = span.begin - std::min(span.begin, margin);
  return quote(formatted(
      "{}{}«{}»{}{}", begin > 0 ? "…" : "", encode_utf8(text.substr(begin, span.begin - begin)),
      elide_middle(encode_utf8(text.substr(span.begin, span.end - span.begin)), 60),
      encode_utf8(text.substr(span.end, margin)), span.end + margin < text.size() ? "…" : ""));
}

std::vector<TextEdit> replacement_edits(std::u32string_view text,
                                        const std::vector<TextSpan>& occurrences,
                                        std::u32string_view phrase,
                                        std::u32string_view replacement) {
  const std::vector<Hunk> hunks = differences(phrase, replacement);
  std::vector<TextEdit> edits;
  for (const TextSpan& occurrence : occurrences) {
    const bool has_breaks = occurrence.end - occurrence.begin > phrase.size();
    // This has the offset in the text of each character of the phrase, and of the phrase's end.
    std::vector<std::size_t> offsets{occurrence.begin};
    for (std::size_t index = 0; index < phrase.size(); ++index)
      offsets.push_back(offsets.back() +
                        (has_breaks ? width_at(text, offsets.back(), phrase, index) : 1));
    for (const Hunk& hunk : hunks) {
      edits.push_back(
          {TextEdit::Kind::Replace,
           {offsets[hunk.from.begin], offsets[hunk.from.end]},
           encode_utf8(replacement.substr(hunk.to.begin, hunk.to.end - hunk.to.begin))});
    }
  }
  std::ranges::reverse(edits);
  return edits;
}

std::u32string without_page_breaks(std::u32string_view text) {
  std::u32string joined;
  for (const char32_t character : text) {
    if (character != U'\n' || !joined.ends_with(U' ')) joined += character;
  }
  return joined;
}

std::optional<TextSpan> span_after_reflow(std::u32string_view earlier, TextSpan span,
                                          std::u32string_view now) {
  const std::u32string before = without_page_breaks(earlier.substr(0, span.begin));
  const std::u32string after = without_page_breaks(earlier.substr(span.end));
  const std::u32string joined = without_page_breaks(now);
  if (joined.size() < before.size() + after.size() || !joined.starts_with(before) ||
      !joined.ends_with(after))
    return std::nullopt;
  const auto offset_of = [&](std::size_t count) {
    std::size_t at = 0;
    for (std::size_t index = 0; index < count; ++index) at = now.find(joined[index], at) + 1;
    return at;
  };
  const std::size_t end = offset_of(joined.size() - after.size());
  if (joined.size() > before.size() + after.size())
    return TextSpan{offset_of(before.size() + 1) - 1, end};
  // An empty span could lie on either side of a break.
  if (before.ends_with(U' ') && now.substr(end).starts_with(U'\n')) return std::nullopt;
  return TextSpan{end, end};
}

std::u32string edited(std::u32string_view text, const std::vector<TextEdit>& edits) {
  std::u32string result;
  std::size_t copied = 0;
  for (std::size_t index = edits.size(); index-- > 0;) {
    const TextEdit& edit = edits[index];
    result += text.substr(copied, edit.span.begin - copied);
    result += decode_utf8(edit.replacement);
    copied = edit.span.end;
  }
  return result += text.substr(copied);
}

}  // namespace deskhand
