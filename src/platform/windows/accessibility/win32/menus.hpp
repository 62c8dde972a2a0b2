// A window's classic menu bar, whose commands can be read and sent while the menus are closed.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/win32/messages.hpp"

namespace deskhand::win {

/// Nothing where the window has none, or draws its items itself.
std::optional<RawNode> read_menu_bar(HWND window, const ReadRequest& request);

/// The items of an open menu's window, which only keys or the pointer can work.
void add_open_menu_items(RawNode& raw, const Control& popup);

bool is_menu_item(const NativeId& native_id);
void work_menu_item(const Control& window, const Node& node, Operation operation);

}  // namespace deskhand::win
