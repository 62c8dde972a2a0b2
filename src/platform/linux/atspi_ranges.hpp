// Finds the part of a huge table or container that is on screen, by asking what lies under a few
// points, so that nothing ever counts through it.
#pragma once

#include <cstdint>

#include "platform/linux/atspi_item.hpp"

namespace deskhand::atspi {

struct Range {
  std::int32_t begin = 0;
  std::int32_t end = 0;
};

struct CellRange {
  Range rows;
  Range columns;
};

/// `whole` is the table's full size. The result may hold a little more than is on screen.
CellRange visible_cells(Conversation& talk, const Item& container, CellRange whole);
Range visible_children(Conversation& talk, const Item& container);

/// The row of the table `container` that holds `cell`, or -1.
std::int32_t row_of(Conversation& talk, const Object& container, const Object& cell);

}  // namespace deskhand::atspi
