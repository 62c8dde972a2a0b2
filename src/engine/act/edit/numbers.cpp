#include "engine/act/edit/numbers.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view unicode_minus = "−";

bool is_all_digits(std::string_view text) {
  return text.find_first_not_of(decimal_digits) == std::string_view::npos;
}

/// Groups have three digits. In India, the groups before the last group have two digits.
std::optional<std::string> without_grouping(std::string_view whole, char group_mark) {
  const std::vector<std::string_view> groups = split(whole, group_mark);
  if (!std::ranges::all_of(groups, is_all_digits)) return std::nullopt;
  std::string digits(groups.front());
  if (groups.size() == 1) return digits;
  if (digits.empty() || digits.size() > 3 || digits.front() == '0' || groups.back().size() != 3)
    return std::nullopt;
  for (std::size_t index = 1; index < groups.size(); ++index) {
    if (groups[index].size() != 2 && groups[index].size() != 3) return std::nullopt;
    digits += groups[index];
  }
  return digits;
}

/// Returns the number in the form of `parse_number`, if the text is a number in a locale whose
/// decimal mark is `mark`.
std::optional<std::string> read_with_mark(std::string_view given, char mark) {
  const char group_mark = mark == '.' ? ',' : '.';
  const std::string_view trimmed = trim(given);
  if (mark == '.' && parse_number(trimmed)) return std::string(trimmed);
  std::u32string characters = decode_utf8(trimmed);
  for (char32_t& character : characters) {
    if (character == U'\u2212') character = U'-';
    if (std::u32string_view(U"\u00A0\u2009\u202F'\u2019").find(character) != std::u32string::npos)
      character = U' ';
  }
  const std::string text = encode_utf8(characters);
  const bool has_sign = text.starts_with('-') || text.starts_with('+');
  const std::vector<std::string_view> parts =
      split(std::string_view(text).substr(has_sign ? 1 : 0), mark);
  if (parts.size() > 2 || (parts.size() == 2 && !is_all_digits(parts.back()))) return std::nullopt;
  const bool has_spaces = parts.front().find(' ') != std::string_view::npos;
  const std::optional<std::string> whole =
      without_grouping(parts.front(), has_spaces ? ' ' : group_mark);
  if (!whole) return std::nullopt;
  std::string plain = (text.starts_with('-') ? "-" : "") + *whole;
  if (parts.size() == 2) plain += "." + std::string(parts.back());
  return parse_number(plain) ? std::optional(plain) : std::nullopt;
}

/// Returns the decimal mark of a displayed value that only one of the two marks can explain.
std::optional<char> mark_shown_by(const Node& node) {
  const std::string_view shown = without_unit(node.value ? std::string_view(*node.value) : "");
  const bool fits_point = read_with_mark(shown, '.').has_value();
  if (fits_point == read_with_mark(shown, ',').has_value()) return std::nullopt;
  return fits_point ? '.' : ',';
}

/// A slider's value is no evidence, because a backend writes that value itself.
std::optional<char> decimal_mark_of(const Tree& tree, NodeIndex field) {
  if (tree[field].role == Role::Spinner && mark_shown_by(tree[field]))
    return mark_shown_by(tree[field]);
  for (const Node& node : tree.nodes) {
    if (node.role == Role::Spinner && mark_shown_by(node) == ',') return ',';
  }
  return std::nullopt;
}

}  // namespace

std::vector<double> readings_of(std::string_view text) {
  std::vector<double> numbers;
  for (const char mark : {'.', ','}) {
    const std::optional<double> number = parse_number(read_with_mark(text, mark).value_or(""));
    if (number && (numbers.empty() || numbers.front() != *number)) numbers.push_back(*number);
  }
  return numbers;
}

std::string_view without_unit(std::string_view shown) {
  std::size_t begin = shown.find_first_of(decimal_digits);
  if (begin == std::string_view::npos) return {};
  if (begin > 0 && (shown[begin - 1] == '.' || shown[begin - 1] == ',')) --begin;
  for (const std::string_view minus : {std::string_view("-"), unicode_minus}) {
    if (shown.substr(0, begin).ends_with(minus)) begin -= minus.size();
  }
  return shown.substr(begin, shown.find_last_of(decimal_digits) + 1 - begin);
}

std::string plain_number(const Tree& tree, NodeIndex field, const std::string& text,
                         bool as_shown) {
  const std::optional<std::string> with_point = read_with_mark(text, '.');
  const std::optional<std::string> with_comma = read_with_mark(text, ',');
  if (!with_point && !with_comma) return text;
  const std::optional<char> mark = decimal_mark_of(tree, field);
  std::string plain = with_point ? *with_point : *with_comma;
  if (readings_of(text).size() > 1) {
    const bool has_comma = text.find(',') != std::string::npos;
    const bool may_use_comma =
        mark ? mark == ',' : tree[field].value.value_or("").find(',') != std::string::npos;
    // The program's locale decides about a comma. A point is a decimal mark for every caller, so a
    // point is ambiguous in a locale that groups digits with points.
    if (has_comma ? !mark : may_use_comma) {
      const std::string& whole = has_comma ? *with_point : *with_comma;
      const std::string& fraction = has_comma ? *with_comma : *with_point;
      throw Error(
          Code::BadArgument,
          formatted("{} is ambiguous here: the {} may mark decimals or thousands", quote(text),
                    has_comma ? "comma" : "point"),
          formatted("write {} for the whole number, or {}0 for the fraction", whole, fraction));
    }
    if (has_comma && mark == ',') plain = *with_comma;
  }
  if (as_shown && mark == ',') std::ranges::replace(plain, '.', ',');
  return plain;
}

}  // namespace deskhand
