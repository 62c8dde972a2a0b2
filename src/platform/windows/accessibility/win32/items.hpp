// Reads the items of standard controls: rows, options, tabs, status bar panes and toolbar buttons.
#pragma once

#include "platform/windows/accessibility/win32/controls.hpp"

namespace deskhand::win {

/// Adds the control's items to `raw`, and sets the role of `raw`. Of a long list, it reads only the
/// rows on screen and the rows that the request names.
void add_items(RawNode& raw, const Control& control, ControlKind kind, const ReadRequest& request);

/// Returns how many items a list box, list view, tree view or tab control has.
int count_items(const Control& control, ControlKind kind);
/// Returns whether the control is a list or a tree with too many items to read them all.
bool is_long_list(const Control& control, ControlKind kind);
/// Returns whether the items are read by message, whatever another reader offers.
bool has_items_by_message(const Control& control, ControlKind kind);

/// `add_items` calls these two functions.
void add_list_view_rows(RawNode& raw, const Control& control, const ReadRequest& request);
void add_tree_view_rows(RawNode& raw, const Control& control, const ReadRequest& request);

std::vector<RawNode> list_view_headers(const Control& list);

/// Reads the text of one row, cell or option. The key must come from the latest read.
std::string text_of_item(const Control& control, ControlKind kind, const NativeKey& key);
std::string text_of_list_view_cell(const Control& list, int row, int column);

/// Returns the sorted indexes of the rows to read. The control has `count` rows, and the rows from
/// `top` up to `bottom` are on screen.
std::vector<int> rows_to_read(HWND control, int count, int top, int bottom,
                              const ReadRequest& request);

RawNode item_of(HWND control, std::uint64_t item, Role role, std::string name);

/// The routes of tool bar buttons that change their own state when they are clicked.
inline constexpr std::string_view check_button_route = "check";
inline constexpr std::string_view radio_button_route = "radio";

}  // namespace deskhand::win
