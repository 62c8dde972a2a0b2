// Reads standard controls by window message, and defines the keys of their items.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/win32/messages.hpp"

namespace deskhand::win {

enum class ControlKind : std::uint8_t {
  Other,
  Static,
  Link,
  Button,
  Edit,
  Trackbar,
  Progress,
  /// Scroll bars, up-down arrows and headers, which belong to a neighbouring control.
  Accessory,
  // The kinds from here on have items.
  ComboBox,
  ListBox,
  Tabs,
  ListView,
  TreeView,
  StatusBar,
  ToolBar,
};

/// Identifies the control by its window class, or by the standard class that it is derived from.
ControlKind control_kind(const Control& control);

/// Returns whether messages can describe the control's items in full.
bool prefers_messages(HWND control, ControlKind kind);

/// Reads the control itself, without its items or child windows.
Node node_by_message(const Control& control, ControlKind kind);
/// Reads the control with its items and child windows. A control outside `clip` is marked as off
/// screen. Without a `clip`, as for a minimized window, none is marked for that reason.
RawNode read_by_message(const Control& control, const std::optional<Rect>& clip,
                        const ReadRequest& request);
/// Reads a top-level window or an open menu. The window's menu bar is not included.
RawNode read_window_by_message(HWND window, const ReadRequest& request, Deadline deadline);

/// Returns an item's key: the control's key, a slash and a number. The number is an index, a tree
/// item's handle or a command id.
std::string item_key(HWND control, std::uint64_t item);

struct NativeKey {
  HWND control = nullptr;
  std::optional<std::uint64_t> item;
  /// The key of a list view's cell ends with its column.
  int column = 0;
};

/// The control is null if the key was not made by `key_of` or `item_key`.
NativeKey parse_key(const std::string& key);
/// Returns the node's own window, or null if the node has none, as an item of a list.
HWND control_window_of(const Node& node);

/// Reads only the present text of a node that has a `RawNode::message_text`.
std::string text_by_message(const NativeKey& key, Deadline deadline);

}  // namespace deskhand::win
