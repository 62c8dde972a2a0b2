// Gives standard controls the same identity whichever reader found them.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win {

/// In a tree from UI Automation, reads the items of standard controls by message, and gives the
/// other standard controls the role that the Win32 reader would.
void merge_standard_controls(RawNode& raw, const ReadRequest& request, Deadline deadline);

/// Puts the window's classic menu bar in front, in place of UI Automation's account of it.
void merge_menu_bar(RawNode& root, HWND window, const ReadRequest& request);

}  // namespace deskhand::win
