// The raw tree that every reader produces, and its conversion to the `Tree` that a request asks
// for.
#pragma once

#include "platform/platform.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

struct CellPosition {
  std::int32_t row = 0;
  std::int32_t column = 0;

  bool operator==(const CellPosition&) const = default;
};

struct RawNode {
  Node node;
  /// The handle is null for a control that has no window of its own.
  HWND handle = nullptr;
  std::vector<RawNode> children;
  /// The positions that UI Automation reports, counted from 0. `number_rows` turns them into the
  /// node's row and column.
  std::optional<CellPosition> grid_item;
  std::optional<std::int32_t> position_in_set;
  /// What UI Automation reports as the class, and as the name of the legacy default action.
  std::string class_name;
  std::string default_action;
  /// Where a click reaches this control, if that is not the middle of its bounds.
  std::optional<Rect> pointer_area;
  /// This is `Tree::has_scrolled`, and is set on the root.
  bool has_scrolled = false;
  /// A limit kept some of the control's items, columns or children from being read.
  bool is_cut_short = false;
  /// What `text_by_message` gave during the read, if messages can read the node's text.
  std::optional<std::string> message_text;
};

/// Returns the text with LF for each line break, which controls store as CRLF or as CR, and without
/// the U+FFFC that stands for an embedded picture or control.
std::string plain_text(std::string_view text);

/// Sets the node's value, as plain text, and its length. Of a long text, only the start and the end
/// are kept.
void set_value(Node& node, std::string_view native_text);

/// Makes `cell` a cell of plain text, by which its row can be found. The cell keeps its actions.
void make_text_cell(RawNode& cell, std::string_view text);

/// Makes a click on the row go to a text, because the middle of the row may be a button.
void aim_at_text_cell(RawNode& row);

/// Returns the label as it is displayed: without the ampersands that mark access keys, and without
/// a menu item's shortcut.
std::string shown_text(std::string_view label);

/// Returns whether `root` contains anything except a menu bar, hidden controls and empty panes.
bool has_content(const RawNode& root);

/// Converts the raw tree of a window, and leaves out the nodes that `request` does not reach.
Tree tree_of(RawNode root, const ReadRequest& request);

}  // namespace deskhand::win
