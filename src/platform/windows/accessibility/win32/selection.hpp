// Reads and changes which rows of a list box or a list view are selected.
#pragma once

#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/sender.hpp"

namespace deskhand::win {

inline bool is_list(ControlKind kind) {
  return kind == ControlKind::ListBox || kind == ControlKind::ListView;
}

/// Returns whether the node is a list box or a list view, and numbers its rows as messages do.
bool is_standard_list(const Node& node, Deadline deadline);

/// Returns the selected rows, on screen or not.
std::vector<CellRange> selected_rows(const Control& list, ControlKind kind);

/// `operation` is `Select`, `AddToSelection` or `RemoveFromSelection`. Throws if the list cannot
/// have the selection that would result.
void select_rows(Sender& sender, const Control& list, ControlKind kind, Span rows,
                 Operation operation);

/// Returns the rows of a range for `Operation::SelectCells`. Throws if the range leaves out any of
/// the list's columns.
Span whole_rows_of(const CellRange& range, const Node& list);

/// Sets the bits of `mask` in the state of a list view's row. Row -1 stands for all rows.
void set_row_state(Sender& sender, const Control& list, int row, UINT state, UINT mask);

}  // namespace deskhand::win
