// Finds the part of a huge table or list that is on screen. It asks about a few points or children,
// and never iterates over the whole container.
#pragma once

#include <optional>

#include "model/cells.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

struct CellBlock {
  Span rows;
  Span columns;
};

/// Returns the cells on screen. The table's row and column counts must be set. Except for a sheet,
/// the block includes a margin of one row or column.
CellBlock visible_cells(CallBatch& batch, const RawNode& container);

/// Returns the index of a child that is on screen, or near the children that are.
std::int32_t find_visible_child(CallBatch& batch, const RawNode& container);

/// The position of a cell. A value of -1 means that the position is unknown.
struct CellProbe {
  std::int32_t row = -1;
  std::int32_t column = -1;
};

CellProbe position_of_cell(CallBatch& batch, const RawNode& container, const Object& cell);

}  // namespace deskhand::atspi
