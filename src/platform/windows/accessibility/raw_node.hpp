// A control with all that is in it, as either reader found it, before it is cut to a request.
#pragma once

#include "os/windows/win32.hpp"
#include "platform/platform.hpp"

namespace deskhand::win {

struct CellPosition {
  std::int32_t row = 0;
  std::int32_t column = 0;

  bool operator==(const CellPosition&) const = default;
};

struct RawNode {
  Node node;
  /// Null for a control that has no window of its own.
  HWND handle = nullptr;
  std::vector<RawNode> children;
  /// What UI Automation says of its place, from 0. `number_rows` makes sense of these.
  std::optional<CellPosition> grid_item;
  std::optional<std::int32_t> place_in_set;
};

/// Keeps the start and the end of a long text.
void set_value(Node& node, const std::string& text);

/// Without the marks of access keys, and without a menu item's shortcut.
std::string shown_text(std::string_view label);

/// Whether there is more to `root` than a frame.
bool has_content(const RawNode& root);

/// Leaves out what `request` does not reach.
Tree tree_of(RawNode root, const ReadRequest& request);

}  // namespace deskhand::win
