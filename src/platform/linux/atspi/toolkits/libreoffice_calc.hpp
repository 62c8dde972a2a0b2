// Operates the cells of LibreOffice Calc, as measured on version 7.4. A cell itself accepts only a
// number. Everything else goes through the formula bar, and Calc then takes the focus.
//
// The tree builder gives the cells of a sheet two traits for Calc. The formula bar accepts no empty
// value (`NeedsKeyToClear`), and the current cell keeps reporting its old text
// (`StaleWhileCurrent`).
#pragma once

#include <string>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi::libreoffice {

/// Sets the value of a cell. Any other operation moves the cursor to the cell or row.
DeliveryTiming perform_on_sheet(CallBatch& batch, const Node& node, Operation operation,
                                const std::string& new_value);

/// Moves the cursor to each cell whose formula only the formula bar tells, and then moves it back.
/// That takes the focus, so it is refused with `keeps_focus`.
void read_formulas(CallBatch& batch, std::deque<RawNode>& raw_nodes, bool keeps_focus);

/// Takes the old text from the current cell, if the formula bar shows that the cell has been
/// emptied.
void drop_stale_text(CallBatch& batch, std::deque<RawNode>& raw_nodes);

/// Returns nothing if the name box does not show an address.
std::optional<CellRange> find_cursor(CallBatch& batch, const Object& table_object);

}  // namespace deskhand::atspi::libreoffice
