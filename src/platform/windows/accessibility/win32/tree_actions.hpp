// Operates the items of a standard tree view in the ways that notify its program. The messages that
// set an item's state do not.
#pragma once

#include "platform/windows/accessibility/win32/sender.hpp"

namespace deskhand::win {

void expand_tree_item(Sender& sender, const Control& tree, std::uint64_t item, bool expands);
/// This also selects the item.
void toggle_tree_item(Sender& sender, const Control& tree, std::uint64_t item);

}  // namespace deskhand::win
