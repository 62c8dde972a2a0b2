// Merges what messages tell into another reader's tree, so that a standard control has the same
// identity whichever reader found it.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win {

/// Adjusts a tree that came from UI Automation. The items of list boxes and combo boxes are read
/// again by message, and so are any items that the tree lacks. The other standard controls get the
/// role that the message reader would give them.
void merge_standard_controls(RawNode& raw, const ReadRequest& request, Deadline deadline);

/// Inserts the window's classic menu bar as the first child of `root`, and removes UI Automation's
/// version of that bar.
void merge_menu_bar(RawNode& root, HWND window, const ReadRequest& request);

}  // namespace deskhand::win
