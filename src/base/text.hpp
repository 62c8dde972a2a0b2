// Functions that validate, convert, cut, compare and quote UTF-8 text. A "character" here is one
// Unicode code point.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace deskhand {

bool is_valid_utf8(std::string_view text);
/// Decodes UTF-8. Each byte that is not part of a valid sequence becomes U+FFFD.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view characters);
/// Replaces each byte that is not part of a valid sequence with U+FFFD.
std::string repair_utf8(std::string_view text);
/// Converts UTF-16. An unpaired surrogate becomes U+FFFD.
std::string utf16_to_utf8(std::u16string_view units);
std::u16string utf8_to_utf16(std::string_view text);

std::size_t character_count(std::string_view text);
/// Returns the characters from `begin` up to, but not including, `end`. Both are clamped to the
/// text.
std::string_view slice(std::string_view text, std::size_t begin, std::size_t end);
/// Shortens a long text to `limit` characters from its start and end, with an ellipsis between
/// them.
std::string elide_middle(std::string_view text, std::size_t limit);

/// Removes spaces, tabs and line breaks from both ends.
std::string_view trim(std::string_view text);
/// Splits at every separator, and keeps empty parts. The result has at least one part.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// Replaces each capital letter with its lower-case letter, and keeps the number of characters.
/// Use this function for keywords, keys, file names and guards.
std::string lower_case(std::string_view text);
/// Returns one form for the spellings that look alike, and keeps the case. A composed and a
/// decomposed "é" give the same result. So do straight and curly quotes, "…" and "...", a space and
/// a no-break space, and a letter and its full-width form.
std::string fold_spelling(std::string_view text);
/// Returns the form in which to compare text that people read: `fold_spelling` with Unicode's full
/// case folding, so that "STRASSE" and "Straße" give the same result. An offset in the result is
/// not an offset in `text`. Do not use this function in a guard, where different names must stay
/// different.
std::string fold_case(std::string_view text);
/// Returns whether `text` contains `part`, after `fold_case` of both.
bool contains_ignoring_case(std::string_view text, std::string_view part);

/// Returns the text in double quotes, on one line. Escapes every character that a terminal would
/// act on or hide.
std::string quote(std::string_view text);
/// Returns a single plain ASCII word unchanged, and quotes any other text.
std::string quote_if_needed(std::string_view text);
/// Keeps line breaks and tabs, and escapes every other control character.
std::string escape_controls(std::string_view text);

/// Escapes text for use as the content or an attribute value of an HTML or XML element.
std::string escape_markup(std::string_view text);

std::string base64(std::string_view bytes);

/// These two parse a decimal number. They return nothing unless the whole text is a finite number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// Returns how many characters must be inserted, deleted or replaced to turn `one` into `other`.
std::size_t edit_distance(std::string_view one, std::string_view other);
/// Returns the choice of which `word` is most likely a misspelling, or nothing if no choice is
/// close.
std::optional<std::string> closest_word(std::string_view word,
                                        std::span<const std::string> choices);

/// Returns whether the text starts with a quotation mark that a word processor writes for " or '.
bool starts_with_typographic_quote(std::string_view text);

}  // namespace deskhand
