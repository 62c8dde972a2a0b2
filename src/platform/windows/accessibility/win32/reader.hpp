// Reads standard controls by window message. It works where UI Automation is blocked or sees
// nothing.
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
  /// Scroll bars, up-down arrows and headers, which belong to a neighbour.
  Accessory,
  // From here on they have items.
  ComboBox,
  ListBox,
  Tabs,
  ListView,
  TreeView,
  StatusBar,
  ToolBar,
};

/// By its class, or by the standard class that it is built on.
ControlKind control_kind(const Control& control);

/// Whether its items are read by message even where UI Automation found it. They then have the
/// same refs whichever reader is at work.
bool prefers_messages(HWND control, ControlKind kind);

/// The control alone, without its items or child windows.
Node node_by_message(const Control& control, ControlKind kind);
/// `clip` is the area in which the control can be seen; nothing in a minimized window.
RawNode read_by_message(const Control& control, const std::optional<Rect>& clip,
                        const ReadRequest& request);

/// An item's key is its control's, a slash and a number: an index, a handle or a command.
std::string item_key(HWND control, std::uint64_t item);

struct NativeKey {
  HWND control = nullptr;
  std::optional<std::uint64_t> item;
};

/// A null control for a key that is not of this reader's form.
NativeKey parse_key(const std::string& key);

}  // namespace deskhand::win
