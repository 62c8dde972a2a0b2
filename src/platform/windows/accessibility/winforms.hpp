// The shape of WinForms' own controls, which UI Automation and MSAA describe alike.
#pragma once

#include <functional>

#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win {

/// Adjusts a WinForms node and its children. In a DataGridView, a row has the role Custom, a header
/// has the role Header, and a plain cell has the role DataItem.
void fix_winforms_subtree(RawNode& raw);

/// Marks each WinForms control that a binding reads when the control is validated. That is the
/// default, and it happens only when the control loses the focus.
void mark_bound_controls(RawNode& raw);

/// The calls that a reader can make on a cell of a DataGridView.
struct CellCalls {
  std::function<HRESULT()> make_current;
  std::function<HRESULT()> begin_edit;
  std::function<HRESULT()> set_value;
};

/// Puts `text` into the cell's editor as a person would, so that the grid's handlers for editing
/// and validation run when the focus leaves. If the grid does not have the focus, or the editor is
/// no text box, this sets the cell's value directly. Returns E_NOTIMPL if the grid refuses to edit.
/// It must run inside a `Job`.
HRESULT fill_data_grid_cell(HWND grid, const CellCalls& cell, const std::string& text);

}  // namespace deskhand::win
