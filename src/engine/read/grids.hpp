// Reads cells, searches rows, and reaches a row by its number, in lists and grids of any size. Rows
// and columns are counted from 0 here, and from 1 in messages.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/read/search.hpp"
#include "engine/resolve/resolver.hpp"
#include "model/cells.hpp"

namespace deskhand {

inline constexpr std::int64_t max_cells_per_read = 50'000;

/// Returns the list or grid that the target is, contains or lies in. Without a target, returns the
/// window's list or grid. Throws `not_found` if there is none, and `ambiguous` if there are
/// several.
ResolvedTarget resolve_grid(Session& session, const std::optional<TargetQuery>& target,
                            const std::optional<WindowTarget>& window);

struct CellTable {
  /// The position of the table's first cell in the grid.
  std::int32_t first_row = 0;
  std::int32_t first_column = 0;
  /// This is empty if the grid has no headers.
  std::vector<std::string> headers;
  /// All rows have the same length.
  std::vector<std::vector<std::string>> rows;
  /// The addresses of the cells that have `Trait::FormulaWithoutText`.
  std::vector<std::string> textless_formulas;
};

/// Says that the program gave no text for the formulas at these addresses, and how to see them.
std::string textless_formulas_note(const std::vector<std::string>& addresses);

enum class CellText : std::uint8_t { Value, Formula };

/// Reads the cells without scrolling. A range that goes past the end of the grid is cut there, and
/// a note reports the cut.
CellTable read_cells(Session& session, const ResolvedTarget& grid, const CellRange& range,
                     CellText form = CellText::Value);

struct RowSearch {
  /// The indexes of the rows in which a cell matches the text.
  std::vector<std::int32_t> found;
  /// A message that says how far the search got and how to continue it. This is empty if the search
  /// reached the last row.
  std::string unfinished;
  /// The columns that were searched, if the grid is too wide to read whole rows.
  std::optional<Span> columns;
};

enum class SearchUntil : std::uint8_t { FirstFinds, End };

/// Searches the rows from `from` onwards, in batches, for as long as the deadline allows. With
/// `SearchUntil::End`, only the rows whose text is closest to the caller's text are returned.
RowSearch search_rows(Session& session, const ResolvedTarget& grid, const Search& search,
                      std::int32_t from, SearchUntil until);

/// Runs `search_rows`, and returns up to 20 of the matching rows with refs.
Matches find_rows(Session& session, const ResolvedTarget& grid, const SearchRequest& request,
                  std::int32_t from);

struct ReachedRow {
  ResolvedTarget row;
  bool scrolled = false;
};

/// Returns the row with this index. Scrolls only if the list creates its rows as they come into
/// view.
ReachedRow reach_row(Session& session, const ResolvedTarget& grid, std::int32_t row);

}  // namespace deskhand
