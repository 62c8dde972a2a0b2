// Reads and changes what is selected in a list or a grid, through UI Automation's patterns.
// Everything here must run inside a `Job`.
#pragma once

#include "platform/windows/accessibility/uia/tree.hpp"

namespace deskhand::win {

/// Does what `Accessibility::selected_cells` does.
std::optional<std::vector<CellRange>> selected_cells_of(const KeptElement& grid, const Node& node,
                                                        const Automation& automation,
                                                        Heartbeat& heartbeat);

/// Returns the call for `Select`, `AddToSelection` or `RemoveFromSelection`.
std::function<HRESULT()> item_selection_call(const KeptElement& item, const Node& node,
                                             Operation operation);

/// Returns the call for `SelectCells`.
std::function<HRESULT()> range_selection_call(const KeptElement& grid, const Node& node,
                                              const CellRange& range, const Automation& automation,
                                              Heartbeat& heartbeat);

}  // namespace deskhand::win
