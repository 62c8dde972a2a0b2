// Finds the part of a huge table or list that is on screen, by asking about a few points or
// children, so that nothing ever counts through it.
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

/// Of a table whose counts are filled in. But for a sheet, it may hold a little more than is shown.
CellBlock visible_cells(CallBatch& batch, const RawNode& container);

/// The index of a child that is on screen, or near those that are.
std::int32_t a_visible_child(CallBatch& batch, const RawNode& container);

struct CellProbe {
  std::int32_t row = -1;
  std::int32_t column = -1;
};

CellProbe place_of_cell(CallBatch& batch, const RawNode& container, const Object& cell);

}  // namespace deskhand::atspi
