#include "engine/read/row_scan.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// Returns a digest that changes when rows are added or removed, or when these rows are reordered.
Digest order_of_rows(const ResolvedTarget& part, Span rows) {
  Hasher hasher;
  hasher.add(static_cast<std::uint64_t>(part.control().row_count));
  for (const IndexedNode& row : consecutive_rows(part, rows))
    hasher.add(part.snapshot.named.names[row.node]);
  return hasher.digest();
}

}  // namespace

std::optional<std::int32_t> total_rows(const ResolvedTarget& grid) {
  const Node& node = grid.control();
  if (node.row_count > 0) return node.row_count;
  if (node.unread > 0) return std::nullopt;
  const std::vector<IndexedNode> rows = rows_of(grid.snapshot.tree(), grid.node);
  return rows.empty() ? 0 : rows.back().place + 1;
}

std::int32_t rows_per_request(const ResolvedTarget& grid, const CellRange& range) {
  constexpr std::int32_t cells_per_request = 1500;
  constexpr std::int32_t usual_width = 30;
  const std::int32_t width =
      range.columns ? range.columns->size() : std::min(grid.control().column_count, usual_width);
  return std::max(1, cells_per_request / std::max(3, width));
}

std::vector<Span> batches_of_rows(const ResolvedTarget& grid, const CellRange& range) {
  const std::int32_t size = rows_per_request(grid, range);
  std::vector<Span> batches;
  for (std::int32_t row = range.rows.begin; row < range.rows.end; row += size)
    batches.push_back({row, std::min(range.rows.end, row + size)});
  return batches;
}

ResolvedTarget with_cells(Session& session, const ResolvedTarget& grid, const CellRange& range,
                          bool texts_only) {
  return reread(session, grid,
                {.reach = Reach::ScrolledAway, .cells = range, .texts_only = texts_only});
}

std::vector<IndexedNode> consecutive_rows(const ResolvedTarget& part, Span range) {
  std::vector<IndexedNode> rows;
  for (const IndexedNode& row : rows_of(part.snapshot.tree(), part.node)) {
    if (row.place == range.begin + std::ssize(rows) && range.contains(row.place))
      rows.push_back(row);
  }
  return rows;
}

std::optional<CellRange> cells_in_use(Session& session, const ResolvedTarget& grid) {
  const Node& node = grid.control();
  if (!node.traits.has(Trait::Sheet)) {
    CellRange range{{0, total_rows(grid).value_or(last_row)}};
    if (node.column_count > max_whole_row_columns) range.columns = Span{0, node.column_count};
    return range;
  }
  const ResolvedTarget sheet = reread(session, grid,
                                      {.reach = Reach::ScrolledAway,
                                       .cells = CellRange{},
                                       .texts_only = true,
                                       .with_used_range = true});
  const Node& measured = sheet.control();
  if (measured.used_rows == 0 || measured.used_columns == 0) return std::nullopt;
  return CellRange{{0, measured.used_rows}, Span{0, measured.used_columns}};
}

RowScan scan_rows(Session& session, const ResolvedTarget& grid, const CellRange& range,
                  Deadline patience, const RowVisitor& visit) {
  // The batch size grows only while requests are fast. A scan of a slow program thus ends in time
  // to report how far it got.
  constexpr Duration quick{500};
  const std::int32_t max_size = rows_per_request(grid, range);
  std::int32_t size = std::min(40, max_size);
  const Span first{range.rows.begin, range.rows.begin + std::min(range.rows.size(), size)};
  Digest order = 0;
  RowScan scan{.next = range.rows.begin};
  for (bool goes_on = true; goes_on && scan.next < range.rows.end && !patience.passed();) {
    session.report_progress(formatted("searching row {}", scan.next + 1));
    const Span rows{scan.next, scan.next + std::min(range.rows.end - scan.next, size)};
    const Deadline soon = session.deadline.within(quick);
    const ResolvedTarget part = with_cells(session, grid, {rows, range.columns}, true);
    if (!soon.passed()) size = std::min(size * 3, max_size);
    if (rows == first) order = order_of_rows(part, first);
    const std::vector<IndexedNode> read = consecutive_rows(part, rows);
    scan.next += static_cast<std::int32_t>(read.size());
    scan.is_stuck = scan.next < rows.end;
    goes_on = visit(part, read) && !scan.is_stuck;
  }
  if (scan.next == range.rows.end && scan.next > first.end) {
    scan.rows_moved =
        order != order_of_rows(with_cells(session, grid, {first, range.columns}, true), first);
  }
  return scan;
}

}  // namespace deskhand
