// Finds a phrase in a text, and works out the smallest edits that replace it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/rich_text.hpp"

namespace deskhand {

/// A word processor may report a paragraph that continues on the next page as two lines. In such a
/// text, a space also matches a space that a line break follows.
enum class PageBreaks : std::uint8_t { None, MaySplitLines };

/// Returns the occurrences in order, without overlaps. Case matters. If no occurrence is spelled
/// exactly, curly quotes and no-break spaces also match their plain forms.
std::vector<TextSpan> find_phrase(std::u32string_view text, std::u32string_view phrase,
                                  PageBreaks breaks);

/// Returns the span with some text on each side, quoted. The span stands between « and ».
std::string in_context(std::u32string_view text, TextSpan span);

/// Returns the edits that turn each occurrence of `phrase` into `replacement`, the last edit first.
/// No edit touches a word that both texts have, or the common start and end of a changed word.
std::vector<TextEdit> replacement_edits(std::u32string_view text,
                                        const std::vector<TextSpan>& occurrences,
                                        std::u32string_view phrase,
                                        std::u32string_view replacement);

/// Returns the text after the edits, which must come the last edit first.
std::u32string edited(std::u32string_view text, const std::vector<TextEdit>& edits);

/// Returns the span of `now` that lies between the same two texts as `span` does in `earlier`, or
/// nothing if either text has changed. Pages may break at other places than before.
std::optional<TextSpan> span_after_reflow(std::u32string_view earlier, TextSpan span,
                                          std::u32string_view now);

/// Returns the text without the line breaks that may be breaks of pages.
std::u32string without_page_breaks(std::u32string_view text);

}  // namespace deskhand
