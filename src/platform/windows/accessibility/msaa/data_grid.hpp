// The selection of a WinForms DataGridView. Only MSAA lists it, so UI Automation's reader uses this
// file too. Everything here must run inside a `Job`.
#pragma once

#include <functional>

#include "model/cells.hpp"
#include "os/windows/job.hpp"
#include "platform/windows/accessibility/msaa/object.hpp"

namespace deskhand::win {

class DataGridView {
 public:
  /// Returns nothing if the window is not a DataGridView.
  static std::optional<DataGridView> of_window(HWND window);

  /// Returns nothing if too many cells are selected to find the place of each.
  std::optional<std::vector<CellRange>> selected_cells(Heartbeat& heartbeat) const;

  /// Makes the call that selects a row or a cell, and leaves nothing else selected.
  HRESULT select_alone(const std::function<HRESULT()>& select) const;

  /// Returns the call that selects the range. Throws if the range is too large.
  std::function<HRESULT()> range_selection_call(const CellRange& range, Heartbeat& heartbeat) const;

 private:
  explicit DataGridView(MsaaObject grid);

  std::optional<MsaaObject> row(int index) const { return grid_.child(index + header_rows_); }
  std::optional<int> index_of(const MsaaObject& wanted) const;

  MsaaObject grid_;
  int header_rows_ = 0;
  int header_columns_ = 0;
  int columns_ = 0;
};

}  // namespace deskhand::win
