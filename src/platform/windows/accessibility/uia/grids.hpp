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

/// Numbers the rows and cells. `grid` must already have its children, and must have `Trait::Sheet`
/// if `sheet_margin` found a margin.
void number_rows(RawNode& grid, CellPosition margin);

/// If `target` is a cell of `grid` or lies inside one, returns the cell's position as stored in the
/// target's route. A later read uses the position to fetch the cell again.
std::optional<CellPosition> cell_in_route(const Node& grid, const NativeId& target);

}  // namespace deskhand::win
