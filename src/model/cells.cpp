#include "model/cells.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {
namespace {

std::optional<Span> parse_row(std::string_view text) {
  const bool is_digits = text.find_first_not_of("0123456789") == std::string_view::npos;
  const std::int64_t number = is_digits ? parse_integer(text).value_or(0) : 0;
  if (number < 1 || number > last_row) return std::nullopt;
  return Span{static_cast<std::int32_t>(number - 1), static_cast<std::int32_t>(number)};
}

std::optional<CellRange> parse_corner(std::string_view text) {
  if (const std::optional<Span> row = parse_row(text)) return CellRange{*row};
  return parse_cell(text);
}

Span covering_both(Span one, Span other) {
  return {std::min(one.begin, other.begin), std::max(one.end, other.end)};
}

}  // namespace

std::optional<CellRange> parse_cell(std::string_view text) {
  constexpr std::size_t max_letters = 4;
  const std::string lower = lower_case(text);
  const std::size_t letters = lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters == 0 || letters > max_letters) return std::nullopt;
  const std::optional<Span> row = parse_row(std::string_view(lower).substr(letters));
  if (!row) return std::nullopt;
  std::int32_t number = 0;
  for (const char letter : lower.substr(0, letters)) number = (number * 26) + (letter - 'a') + 1;
  return CellRange{*row, Span{number - 1, number}};
}

CellRange parse_cell_range(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  const std::optional<CellRange> first = parse_corner(parts.front());
  const std::optional<CellRange> last = parse_corner(parts.back());
  if (parts.size() > 2 || !first || !last ||
      first->columns.has_value() != last->columns.has_value()) {
    throw Error(Code::BadArgument,
                formatted("{} is not a range of cells", quote(elide_middle(text, 40))),
                "write A1:D20 or B2, or 10:20 for whole rows; rows count from 1");
  }
  CellRange range{covering_both(first->rows, last->rows)};
  if (first->columns && last->columns)
    range.columns = covering_both(*first->columns, *last->columns);
  return range;
}

std::string column_name(std::int32_t column) {
  std::string name;
  for (; column >= 0; column = (column / 26) - 1)
    name.insert(name.begin(), static_cast<char>('A' + (column % 26)));
  return name;
}

std::string address_of(std::int32_t row, std::int32_t column) {
  return formatted("{}{}", column_name(column), std::int64_t{row} + 1);
}

std::string to_string(const CellRange& range) {
  const std::int32_t last = range.rows.end - 1;
  if (!range.columns) return formatted("{}:{}", range.rows.begin + 1, last + 1);
  const std::string from = address_of(range.rows.begin, range.columns->begin);
  const std::string to = address_of(last, range.columns->end - 1);
  return from == to ? from : formatted("{}:{}", from, to);
}

Span clamped(Span span, std::int32_t count) {
  const std::int32_t end = std::clamp(span.end, 0, std::max(0, count));
  return {std::clamp(span.begin, 0, end), end};
}

}  // namespace deskhand
