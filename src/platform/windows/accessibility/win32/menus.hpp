// Reads and operates a window's classic menu bar. Its commands can be read and sent while the menus
// are closed.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/win32/messages.hpp"

namespace deskhand::win {

/// Returns nothing if the window has no menu bar, or draws the bar's items itself.
std::optional<RawNode> read_menu_bar(HWND window, const ReadRequest& request);

/// Adds the items of an open menu's window. They have no actions, because only the keyboard or the
/// pointer can operate them.
void add_open_menu_items(RawNode& raw, const Control& popup);

bool is_menu_item(const NativeId& native_id);
void perform_on_menu_item(const Control& window, const Node& node, Operation operation);

}  // namespace deskhand::win
