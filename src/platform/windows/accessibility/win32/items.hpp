// The items of standard controls: rows, options, tabs, and the parts of bars.
#pragma once

#include "platform/windows/accessibility/win32/reader.hpp"

namespace deskhand::win {

/// Also gives `raw` its role. A long list is read only where it is on screen, and at the target.
void add_items(RawNode& raw, const Control& control, ControlKind kind, const ReadRequest& request);

/// The two below are parts of `add_items`.
void add_list_view_rows(RawNode& raw, const Control& control, const ReadRequest& request);
void add_tree_view_rows(RawNode& raw, const Control& control, const ReadRequest& request);

/// The rows to read of `count`, of which those from `top` up to `bottom` are on screen.
std::vector<int> rows_to_read(HWND control, int count, int top, int bottom,
                              const ReadRequest& request);

RawNode item_of(HWND control, std::uint64_t item, Role role, std::string name);

}  // namespace deskhand::win
