// Finds the cells of a spreadsheet that a merged cell covers. Only the merged cell itself tells its
// size, and a covered cell looks like any other cell.
#pragma once

#include <set>
#include <utility>

#include "platform/linux/atspi/read/visible_range.hpp"

namespace deskhand::atspi {

/// The row and the column of each cell.
using CellPlaces = std::set<std::pair<std::int32_t, std::int32_t>>;

/// Returns the covered cells in `block`. A merged cell that starts more than 20 rows or columns
/// before the block is missed.
CellPlaces covered_cells(CallBatch& batch, const Object& sheet, const CellBlock& block);

}  // namespace deskhand::atspi
