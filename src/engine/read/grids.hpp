// Lists and grids of any size: reads cells, searches rows, and reaches a row by its number.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/read/search.hpp"
#include "engine/resolve/resolver.hpp"
#include "model/cells.hpp"

namespace deskhand {

inline constexpr std::int64_t max_cells_per_read = 50'000;

/// The one list or grid that the target is, holds or lies in; with no target, that of the window.
ResolvedTarget resolve_grid(Session& session, const std::optional<TargetQuery>& target,
                            const std::optional<WindowTarget>& window);

struct CellTable {
  /// Of the first cell, from 0.
  std::int32_t first_row = 0;
  std::int32_t first_column = 0;
  /// Empty where the grid has none.
  std::vector<std::string> headers;
  /// All of one length.
  std::vector<std::vector<std::string>> rows;
};

/// Scrolls nothing. A range that passes the grid's end is cut there, with a note.
CellTable read_cells(Session& session, const ResolvedTarget& grid, const CellRange& range);

struct RowSearch {
  /// The places of the rows that have a cell with the text.
  std::vector<std::int32_t> found;
  /// How far it got, and how to go on. Empty if it reached the last row.
  std::string unfinished;
};

enum class SearchUntil : std::uint8_t { FirstFinds, End };

/// Reads the rows from `from` on, a part at a time, for as long as the deadline allows.
RowSearch search_rows(Session& session, const ResolvedTarget& grid, const Search& search,
                      std::int32_t from, SearchUntil until);

/// `search_rows`, with refs for the rows that it found.
Matches find_rows(Session& session, const ResolvedTarget& grid, const SearchRequest& request,
                  std::int32_t from);

struct ReachedRow {
  ResolvedTarget row;
  bool scrolled = false;
};

/// Scrolls a list that has no other way to give a far row.
ReachedRow reach_row(Session& session, const ResolvedTarget& grid, std::int32_t row);

}  // namespace deskhand
