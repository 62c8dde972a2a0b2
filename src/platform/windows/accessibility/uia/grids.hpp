// Numbers the rows and cells of a UI Automation list or grid. A grid whose children are cells also
// gets row nodes.
#pragma once

#include <optional>

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"

namespace deskhand::win {

/// Returns nothing unless the grid is a spreadsheet, whose cells are named by their addresses. For
/// a spreadsheet, returns how many header rows and header columns come before A1.
std::optional<CellPosition> sheet_margin(const FetchedElement& grid);

/// Says how the positions that a grid reports relate to its rows and columns as they are shown.
struct GridLayout {
  /// This is what `sheet_margin` found.
  CellPosition margin;
  /// Maps each reported column to its shown column. It is empty if the two are always the same.
  std::map<std::int32_t, std::int32_t> columns;

  /// `grid` must have numbered rows.
  static GridLayout of(const RawNode& grid, CellPosition margin);

  /// These two return nothing for a column that the read has not seen.
  std::optional<std::int32_t> shown_column(std::int32_t native) const;
  std::optional<std::int32_t> native_column(std::int32_t shown) const;
  std::int32_t shown_column_count(std::int32_t reported) const {
    return columns.empty() ? reported : static_cast<std::int32_t>(columns.size());
  }
};

/// Numbers the rows and cells. `grid` must already have its children, and must have `Trait::Sheet`
/// if `sheet_margin` found a margin.
void number_rows(RawNode& grid, CellPosition margin);

/// If `target` is a cell of `grid` or lies inside one, returns the cell's position as stored in the
/// target's route. A later read uses the position to fetch the cell again.
std::optional<CellPosition> cell_in_route(const Node& grid, const NativeId& target);

}  // namespace deskhand::win
