// UTF-8 text: checking, cutting, comparing, and quoting it so that it stays data.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace deskhand {

bool is_valid_utf8(std::string_view text);
/// Each byte that is not part of a valid sequence becomes U+FFFD.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view characters);
std::string repair_utf8(std::string_view text);
/// Half of a surrogate pair becomes U+FFFD.
std::string utf16_to_utf8(std::u16string_view units);
std::u16string utf8_to_utf16(std::string_view text);

std::size_t character_count(std::string_view text);
/// The characters from `begin` up to `end`; both are clamped to the text.
std::string_view slice(std::string_view text, std::size_t begin, std::size_t end);
/// At most `limit` characters and an ellipsis, which stands for the middle.
std::string elide_middle(std::string_view text, std::size_t limit);

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// Lower case for comparing, in the Latin, Greek, Cyrillic and Armenian alphabets.
std::string fold_case(std::string_view text);
bool contains_ignoring_case(std::string_view text, std::string_view part);

/// In double quotes, on one line, with nothing that a terminal would act on or hide.
std::string quote(std::string_view text);
/// As it is where it is one plain word, else quoted.
std::string quote_if_needed(std::string_view text);
/// Keeps line breaks and tabs, and escapes every other control character.
std::string escape_controls(std::string_view text);

/// For the text or an attribute of HTML or XML.
std::string escape_markup(std::string_view text);

std::string base64(std::string_view bytes);

/// The whole text as a decimal number, or nothing.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// The number of single-character edits that turn one text into the other.
std::size_t edit_distance(std::string_view one, std::string_view other);
/// The choice that `word` is most likely a slip for, if any is close.
std::optional<std::string> closest_word(std::string_view word,
                                        std::span<const std::string> choices);

}  // namespace deskhand
