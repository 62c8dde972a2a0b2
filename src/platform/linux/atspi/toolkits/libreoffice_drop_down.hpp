// LibreOffice's drop-downs under GTK 3. LibreOffice hides GTK's combo box, and shows a box with an
// entry and a toggle button in its place. The list is a table in a popup window, which nothing
// links to the box. A drop-down without an entry reports its choice only in that table.
#pragma once

#include <deque>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi::libreoffice {

/// Turns each such box into a combo box with its choice. The target of the read also gets its
/// options as children, while its list is open.
void read_drop_downs(CallBatch& batch, std::deque<RawNode>& raw_nodes, const ReadSetting& setting);

/// Returns a null object for a combo box of any other kind.
Object find_drop_down_button(CallBatch& batch, const Object& combo_box);

/// Returns whether the cell is in the list of a drop-down.
bool is_drop_down_option(CallBatch& batch, const Object& cell);

}  // namespace deskhand::atspi::libreoffice
