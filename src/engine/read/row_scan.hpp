// Reads all the rows of a list or grid in batches, without scrolling. Rows are counted from 0.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/resolve/resolver.hpp"
#include "model/cells.hpp"
#include "view/grid.hpp"

namespace deskhand {

/// Returns the number of rows, if it is known. If the backend reports no count but the list was
/// read whole, the count comes from the rows that were read.
std::optional<std::int32_t> total_rows(const ResolvedTarget& grid);

/// Returns how many rows of `range` one request should ask for. Each request is kept small, so that
/// the program can respond to its user between requests.
std::int32_t rows_per_request(const ResolvedTarget& grid, const CellRange& range);

/// Splits the rows of `range` into the rows of single requests.
std::vector<Span> batches_of_rows(const ResolvedTarget& grid, const CellRange& range);

/// Reads the grid again, with these cells.
ResolvedTarget with_cells(Session& session, const ResolvedTarget& grid, const CellRange& range,
                          bool texts_only);

/// Returns the rows of `range` that `part` has, in order, up to the first missing row.
std::vector<IndexedNode> consecutive_rows(const ResolvedTarget& part, Span range);

/// Returns the cells that can have content, which in a spreadsheet are those of the used range.
/// Returns nothing for a spreadsheet that does not report its used range.
std::optional<CellRange> cells_in_use(Session& session, const ResolvedTarget& grid);

struct RowScan {
  /// The first row that was not read.
  std::int32_t next = 0;
  /// The program did not give row `next`.
  bool is_stuck = false;
  /// The rows moved between two batches, so a row may have been missed.
  bool rows_moved = false;
};

/// Gets the texts of one batch of rows. Returns whether the scan should go on.
using RowVisitor = std::function<bool(const ResolvedTarget& part, const std::vector<IndexedNode>&)>;

/// Reads the texts of `range`, and starts no batch after `patience` has passed.
RowScan scan_rows(Session& session, const ResolvedTarget& grid, const CellRange& range,
                  Deadline patience, const RowVisitor& visit);

}  // namespace deskhand
