// Selects a rectangle of cells in a grid.
#pragma once

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// A headed session clicks the first cell and Shift-clicks the last cell, if accessibility cannot
/// select the range. Throws `failed` unless the grid then reports exactly that selection.
SentAction select_cells(Session& session, const ResolvedTarget& grid, const CellRange& range);

/// Returns the address of the cell that the target is or lies in. Throws `bad_argument` if there is
/// none.
CellRange place_of_cell(const ResolvedTarget& cell);

/// Reads the grid with the cell, and returns that cell. Throws `not_found` if there is no such
/// cell.
ResolvedTarget cell_at(Session& session, const ResolvedTarget& grid, std::int32_t row,
                       std::int32_t column);

}  // namespace deskhand
