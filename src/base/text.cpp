#include "base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <new>
#include <numeric>
#include <sstream>

#include "base/format.hpp"

namespace deskhand {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(std::to_address(text.begin()));
}

/// Removes the first character from `text` and returns it. If `text` starts with an invalid
/// sequence, removes one byte and returns nothing.
std::optional<char32_t> take_character(std::string_view& text) {
  utf8proc_int32_t character = static_cast<unsigned char>(text.front());
  const utf8proc_ssize_t length =
      is_ascii(text.front()) ? 1 : utf8proc_iterate(bytes_of(text), std::ssize(text), &character);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  return length > 0 ? std::optional(static_cast<char32_t>(character)) : std::nullopt;
}

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(length));
}

bool within(char32_t character, char32_t first, char32_t last) {
  return character >= first && character <= last;
}

constexpr utf8proc_int32_t dotted_capital_i = 0x130;

char32_t lower_character(char32_t character) {
  if (character < 0x80) return within(character, 'A', 'Z') ? character + 0x20 : character;
  const auto capital = static_cast<utf8proc_int32_t>(character);
  const utf8proc_int32_t lower = utf8proc_tolower(capital);
  // Unicode also lowers signs that only look like letters: the Kelvin sign would become "k".
  const bool is_pair = utf8proc_toupper(lower) == capital || capital == dotted_capital_i;
  return is_pair ? static_cast<char32_t>(lower) : character;
}

/// Unicode folds the Turkish "İ" to "i" and a combining dot, which would not match a typed "i".
utf8proc_int32_t without_turkish_dot(utf8proc_int32_t character, void* /*data*/) {
  return character == dotted_capital_i ? 'i' : character;
}

/// Returns `text`, which must be valid UTF-8, in normalisation form C. `options` and `map` change
/// each character first.
std::string normalised(std::string_view text, int options = 0, utf8proc_custom_func map = nullptr) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t length = utf8proc_map_custom(
      bytes_of(text), std::ssize(text), &bytes,
      static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE | UTF8PROC_STABLE), map, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (length < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length)};
}

/// Appends the character that a keyboard has in place of a typographic or wide `character`.
void append_as_typed(std::string& text, char32_t character) {
  const auto code = static_cast<utf8proc_int32_t>(character);
  const int variant = utf8proc_get_property(code)->decomp_type;
  std::array<utf8proc_int32_t, 4> plain{};
  int boundary = 0;
  if (within(character, 0x2018, 0x201B) || character == 0x02BC) {
    text += '\'';
  } else if (within(character, 0x201C, 0x201F)) {
    text += '"';
  } else if (character == 0x2026) {
    text += "...";
  } else if (within(character, 0x2010, 0x2011)) {
    text += '-';
  } else if ((variant == UTF8PROC_DECOMP_TYPE_WIDE || variant == UTF8PROC_DECOMP_TYPE_NARROW ||
              variant == UTF8PROC_DECOMP_TYPE_NOBREAK) &&
             utf8proc_decompose_char(
                 code, plain.data(), std::ssize(plain),
                 static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT),
                 &boundary) == 1) {
    append_character(text, static_cast<char32_t>(plain.front()));
  } else {
    append_character(text, character);
  }
}

/// Removes from the front of `text` as much as can be normalised at once, and returns that part as
/// valid UTF-8, with its characters as they are typed. utf8proc sorts a run of combining marks in
/// quadratic time, so the part ends after 30 marks in a row, which is the limit of Unicode's
/// stream-safe format (UAX #15).
std::string take_normalisable(std::string_view& text) {
  constexpr int max_marks = 30;
  std::string part;
  for (int marks = 0; !text.empty() && marks < max_marks;) {
    const char32_t character = take_character(text).value_or(replacement_character);
    const utf8proc_category_t category =
        utf8proc_category(static_cast<utf8proc_int32_t>(character));
    marks = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? marks + 1 : 0;
    append_as_typed(part, character);
  }
  return part;
}

/// Returns true for terminal controls, line separators, and characters that reorder or hide text.
bool needs_escape(char32_t c) {
  return c < 0x20 || within(c, 0x7F, 0x9F) || within(c, 0x2028, 0x202E) ||
         within(c, 0x2066, 0x2069) || within(c, 0xE0000, 0xE007F);
}

void append_escaped(std::string& text, char32_t character) {
  const auto number = static_cast<std::uint32_t>(character);
  if (character == '\n') {
    text += "\\n";
  } else if (character == '\r') {
    text += "\\r";
  } else if (character == '\t') {
    text += "\\t";
  } else if (needs_escape(character)) {
    text += number > 0xFFFF ? formatted("\\U{:08x}", number) : formatted("\\u{:04x}", number);
  } else {
    append_character(text, character);
  }
}

std::size_t byte_offset(std::string_view text, std::size_t characters) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (!is_continuation(text[offset]) && characters-- == 0) return offset;
  }
  return text.size();
}

}  // namespace

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_character(text)) return false;
  }
  return true;
}

std::u32string decode_utf8(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text).value_or(replacement_character);
  return characters;
}

std::string encode_utf8(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) append_character(text, character);
  return text;
}

std::string repair_utf8(std::string_view text) {
  return is_valid_utf8(text) ? std::string(text) : encode_utf8(decode_utf8(text));
}

std::string utf16_to_utf8(std::u16string_view units) {
  std::string text;
  for (std::size_t at = 0; at < units.size(); ++at) {
    char32_t character = units[at];
    if (within(character, 0xD800, 0xDBFF) && at + 1 < units.size() &&
        within(units[at + 1], 0xDC00, 0xDFFF)) {
      character = 0x10000 + ((character - 0xD800) << 10U) + (char32_t{units[++at]} - 0xDC00);
    }
    append_character(text, within(character, 0xD800, 0xDFFF) ? replacement_character : character);
  }
  return text;
}

std::u16string utf8_to_utf16(std::string_view text) {
  std::u16string units;
  for (const char32_t character : decode_utf8(text)) {
    if (character < 0x10000) {
      units += static_cast<char16_t>(character);
    } else {
      units += static_cast<char16_t>(0xD800 + ((character - 0x10000) >> 10U));
      units += static_cast<char16_t>(0xDC00 + (character & 0x3FFU));
    }
  }
  return units;
}

std::size_t character_count(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string_view slice(std::string_view text, std::size_t begin, std::size_t end) {
  if (end <= begin) return {};
  text.remove_prefix(byte_offset(text, begin));
  return text.substr(0, byte_offset(text, end - begin));
}

std::string elide_middle(std::string_view text, std::size_t limit) {
  const std::size_t length = character_count(text);
  if (length <= limit + 1) return std::string(text);
  const std::size_t tail = limit / 3;
  return formatted("{}…{}", slice(text, 0, limit - tail), slice(text, length - tail, length));
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  while (!text.empty())
    append_character(lower, lower_character(take_character(text).value_or(replacement_character)));
  return lower;
}

std::string fold_spelling(std::string_view text) {
  std::string folded;
  while (!text.empty()) folded += normalised(take_normalisable(text));
  return folded;
}

std::string fold_case(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return lower_case(text);
  std::string folded;
  // Equivalent spellings fold alike only if they are normalised before the folding as well.
  while (!text.empty())
    folded +=
        normalised(normalised(take_normalisable(text)), UTF8PROC_CASEFOLD, without_turkish_dot);
  return folded;
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
  return fold_case(text).find(fold_case(part)) != std::string::npos;
}

std::string quote(std::string_view text) {
  std::string result = "\"";
  for (const char32_t character : decode_utf8(text)) {
    if (character == '"' || character == '\\') result += '\\';
    append_escaped(result, character);
  }
  return result + '"';
}

std::string quote_if_needed(std::string_view text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') ||
           std::string_view("_-./:+").find(byte) != std::string_view::npos;
  });
  return plain ? std::string(text) : quote(text);
}

std::string escape_controls(std::string_view text) {
  const std::u32string characters = decode_utf8(text);
  std::string result;
  for (std::size_t at = 0; at < characters.size(); ++at) {
    const char32_t character = characters[at];
    const bool ends_line = character == '\r' && characters[at + 1] == '\n';
    if (character == '\n' || character == '\t' || ends_line) {
      result += static_cast<char>(character);
    } else {
      append_escaped(result, character);
    }
  }
  return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const std::string digits(text);
  const char* end = digits.c_str() + digits.size();
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(digits.c_str(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
    return std::nullopt;
  // Apple's library has `from_chars` for a double only from macOS 26 on.
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  stream >> number;
  return !stream.fail() && stream.eof() && std::isfinite(number) ? std::optional(number)
                                                                 : std::nullopt;
}

std::size_t edit_distance(std::string_view one, std::string_view other) {
  const std::u32string from = decode_utf8(one);
  const std::u32string to = decode_utf8(other);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char32_t character : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column <= to.size(); ++column) {
      const std::size_t replaced = diagonal + (character == to[column - 1] ? 0U : 1U);
      diagonal = row[column];
      row[column] = std::min({replaced, diagonal + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

std::optional<std::string> closest_word(std::string_view word,
                                        std::span<const std::string> choices) {
  constexpr std::size_t max_word_length = 64;
  if (word.size() > max_word_length) return std::nullopt;
  std::optional<std::string> best;
  std::size_t best_distance = word.size() < 4 ? 2 : 3;
  for (const std::string& choice : choices) {
    const std::size_t distance = edit_distance(lower_case(word), lower_case(choice));
    if (distance >= best_distance) continue;
    best_distance = distance;
    best = choice;
  }
  return best;
}

bool starts_with_typographic_quote(std::string_view text) {
  constexpr auto marks = std::to_array<std::string_view>({"“", "”", "„", "‘", "’", "‚", "«", "»"});
  return std::ranges::any_of(marks, [&](std::string_view mark) { return text.starts_with(mark); });
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < 3; ++index)
      bits = (bits << 8U) | (index < group.size() ? static_cast<unsigned char>(group[index]) : 0U);
    for (std::size_t index = 0; index < 4; ++index)
      text += index <= group.size() ? digits[(bits >> (18 - (6 * index))) & 0x3FU] : '=';
  }
  return text;
}

std::string escape_markup(std::string_view text) {
  std::u32string escaped;
  for (const char32_t character : decode_utf8(escape_controls(text))) {
    if (std::u32string_view(U"<>&\"'").find(character) != std::u32string_view::npos) {
      escaped += decode_utf8("&#" + std::to_string(character) + ";");
    } else {
      // XML cannot represent U+FFFE or U+FFFF.
      escaped += character == 0xFFFE || character == 0xFFFF ? U'\uFFFD' : character;
    }
  }
  return encode_utf8(escaped);
}

}  // namespace deskhand
