// Finds out how far the content of a spreadsheet can reach, which AT-SPI does not report.
#pragma once

#include "platform/linux/atspi/read/visible_range.hpp"

namespace deskhand::atspi {

/// Sets the `used_rows` and `used_columns` of a sheet from its scroll bars, whose ranges cover the
/// last cell with content. A count stays 0 if its scroll bar is hidden. `shown` is what is on
/// screen.
void read_used_range(CallBatch& batch, RawNode& sheet, const CellBlock& shown);

}  // namespace deskhand::atspi
