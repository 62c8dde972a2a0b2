// Reads and changes a selection of several items.
#pragma once

#include "platform/linux/atspi/act/sender.hpp"

namespace deskhand::atspi {

/// Implements `Accessibility::selected_cells`.
std::optional<std::vector<CellRange>> selected_cells(CallBatch& batch, const Node& grid);

/// Adds an item to its container's selection or takes it out, and leaves the other items.
DeliveryTiming set_selected(CallBatch& batch, Sender& sender, const Node& item, bool is_selected);

/// Selects a cell whose "toggle" action adds it to the selection, and deselects the other cells.
DeliveryTiming select_cell_alone(CallBatch& batch, Sender& sender, const Node& cell);

/// Selects an item of `list` unless it is selected, and deselects each other item by itself.
DeliveryTiming select_by_toggling(CallBatch& batch, Sender& sender, const Node& item,
                                  const Object& list);

}  // namespace deskhand::atspi
