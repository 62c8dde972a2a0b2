// The rows and columns of a grid, and cell addresses in the notation of a spreadsheet.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace deskhand {

/// The indexes from `begin` up to, but not including, `end`. The first row or column has index 0.
struct Span {
  std::int32_t begin = 0;
  std::int32_t end = 0;

  std::int32_t size() const { return end > begin ? end - begin : 0; }
  bool contains(std::int32_t index) const { return index >= begin && index < end; }
  bool operator==(const Span&) const = default;
};

/// The highest row number that an address may have.
inline constexpr std::int32_t last_row = std::numeric_limits<std::int32_t>::max() - 1;

/// If a grid has more columns than this, a request for whole rows returns only some columns.
inline constexpr std::int32_t max_whole_row_columns = 40;

struct CellRange {
  Span rows;
  /// Without columns, the range covers whole rows. In a grid that is wider than
  /// `max_whole_row_columns`, whole rows mean only the columns on screen.
  std::optional<Span> columns;
  bool operator==(const CellRange&) const = default;
};

/// The texts of a rectangle of cells, row by row. All rows have the same length.
using CellBlock = std::vector<std::vector<std::string>>;

/// Parses an address such as `B2` or `b2`. Returns nothing for any other text.
std::optional<CellRange> parse_cell(std::string_view text);

/// Parses `A1:D20`, `B2`, `10:20` or `7`. Throws `bad_argument` for any other text.
CellRange parse_cell_range(std::string_view text);

/// Returns the letters of a column: 0 is "A", and 26 is "AA".
std::string column_name(std::int32_t column);
/// Returns the address of a cell: row 1 and column 1 give "B2".
std::string address_of(std::int32_t row, std::int32_t column);

/// Returns the range in the form that `parse_cell_range` reads.
std::string to_string(const CellRange& range);

/// Returns the part of `span` that lies within the first `count` indexes.
Span clamped(Span span, std::int32_t count);

}  // namespace deskhand
