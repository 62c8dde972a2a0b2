// Rows and columns of a grid, and their addresses as a spreadsheet writes them.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace deskhand {

/// From `begin` up to `end`, counted from 0.
struct Span {
  std::int32_t begin = 0;
  std::int32_t end = 0;

  std::int32_t size() const { return end > begin ? end - begin : 0; }
  bool contains(std::int32_t index) const { return index >= begin && index < end; }
  bool operator==(const Span&) const = default;
};

inline constexpr std::int32_t last_row = std::numeric_limits<std::int32_t>::max() - 1;

/// A grid with more columns than this is very wide.
inline constexpr std::int32_t max_whole_row_columns = 40;

struct CellRange {
  Span rows;
  /// Nothing for whole rows. Of a very wide grid, that is the columns on screen.
  std::optional<Span> columns;
};

/// `B2`, in either case.
std::optional<CellRange> parse_cell(std::string_view text);

/// `A1:D20`, `B2`, `10:20` or `7`. Throws `bad_argument`.
CellRange parse_cell_range(std::string_view text);

/// 0 is "A", and 26 is "AA".
std::string column_name(std::int32_t column);
std::string address_of(std::int32_t row, std::int32_t column);

/// The part of `span` that lies within the first `count`.
Span clamped(Span span, std::int32_t count);

}  // namespace deskhand
