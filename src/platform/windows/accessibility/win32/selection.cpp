#include "platform/windows/accessibility/win32/selection.hpp"

#include "platform/windows/accessibility/selection_errors.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"
#include "platform/windows/accessibility/win32/items.hpp"

namespace deskhand::win {
namespace {

bool allows_several(HWND list, ControlKind kind) {
  return kind == ControlKind::ListView
             ? !has_style(list, LVS_SINGLESEL)
             : has_style(list, LBS_MULTIPLESEL) || has_style(list, LBS_EXTENDEDSEL);
}

std::vector<int> selected_in_list_box(const Control& list) {
  if (!allows_several(list.handle, ControlKind::ListBox)) {
    const int row = list.ask(LB_GETCURSEL);
    return row < 0 ? std::vector<int>() : std::vector{row};
  }
  // Windows copies the array of this message between processes.
  std::vector<int> rows(static_cast<std::size_t>(std::max(0, list.ask(LB_GETSELCOUNT))));
  const int count =
      rows.empty() ? 0 : list.ask(LB_GETSELITEMS, rows.size(), as_parameter(rows.data()));
  rows.resize(static_cast<std::size_t>(std::max(0, count)));
  return rows;
}

std::vector<int> selected_in_list_view(const Control& list) {
  std::vector<int> rows;
  for (int last = -1;;) {
    const int row = list.ask(LVM_GETNEXTITEM, static_cast<WPARAM>(last), LVNI_SELECTED);
    if (row <= last) return rows;
    rows.push_back(last = row);
  }
}

void select_in_list_box(Sender& sender, const Control& list, Span rows, Operation operation) {
  const bool selects = operation != Operation::RemoveFromSelection;
  if (allows_several(list.handle, ControlKind::ListBox)) {
    if (operation == Operation::Select) sender.send(list, LB_SETSEL, FALSE, -1);
    for (int row = rows.begin; row < rows.end; ++row)
      sender.send(list, LB_SETSEL, selects ? TRUE : FALSE, row);
    sender.send(list, LB_SETCARETINDEX, static_cast<WPARAM>(rows.begin), FALSE);
  } else {
    sender.send(list, LB_SETCURSEL, static_cast<WPARAM>(rows.begin));
  }
  sender.notify_parent(list, LBN_SELCHANGE);
}

void select_in_list_view(Sender& sender, const Control& list, Span rows, Operation operation) {
  const UINT selected = operation == Operation::RemoveFromSelection ? 0 : LVIS_SELECTED;
  if (operation == Operation::Select) set_row_state(sender, list, -1, 0, LVIS_SELECTED);
  for (int row = rows.begin; row < rows.end; ++row) {
    const UINT focused = row == rows.begin ? LVIS_FOCUSED : 0;
    set_row_state(sender, list, row, selected | focused, LVIS_SELECTED | focused);
  }
  sender.send(list, LVM_SETSELECTIONMARK, 0, rows.begin);
  sender.send(list, LVM_ENSUREVISIBLE, static_cast<WPARAM>(rows.begin), FALSE);
}

}  // namespace

bool is_standard_list(const Node& node, Deadline deadline) {
  const Control list{control_window_of(node), deadline};
  const ControlKind kind = control_kind(list);
  return is_list(kind) && count_items(list, kind) == node.row_count;
}

std::vector<CellRange> selected_rows(const Control& list, ControlKind kind) {
  const bool is_list_view = kind == ControlKind::ListView;
  // After Select All, a list view would take one message for each row.
  if (const int count = count_items(list, kind);
      is_list_view && count > 0 && list.ask(LVM_GETSELECTEDCOUNT) == count)
    return {CellRange{{0, count}}};
  std::vector<CellRange> ranges;
  for (const int row : is_list_view ? selected_in_list_view(list) : selected_in_list_box(list))
    ranges.push_back({{row, row + 1}});
  return ranges;
}

void select_rows(Sender& sender, const Control& list, ControlKind kind, Span rows,
                 Operation operation) {
  // The messages would select a row even there, although the program expects no selection.
  if (kind == ControlKind::ListBox && has_style(list.handle, LBS_NOSEL))
    throw Error(Code::NotInvokable, "the list only shows its items, and has no selection",
                "`read` gives its items");
  if (!allows_several(list.handle, kind)) {
    const bool would_have_several = rows.size() > 1 || (operation == Operation::AddToSelection &&
                                                        !selected_rows(list, kind).empty());
    // A person cannot take the selection out of such a list box, so its program may not expect
    // that.
    if (would_have_several ||
        (operation == Operation::RemoveFromSelection && kind == ControlKind::ListBox))
      throw has_single_selection();
  }
  (kind == ControlKind::ListView ? select_in_list_view : select_in_list_box)(sender, list, rows,
                                                                             operation);
}

Span whole_rows_of(const CellRange& range, const Node& list) {
  if (range.columns && range.columns->size() < list.column_count) throw selects_whole_rows();
  return range.rows;
}

void set_row_state(Sender& sender, const Control& list, int row, UINT state, UINT mask) {
  const RemoteMemory memory(list.handle);
  // One layout serves 32-bit and 64-bit programs, because the fields that this message reads come
  // before the first pointer.
  sender.send(list, LVM_SETITEMSTATE, static_cast<WPARAM>(row),
              memory.put(ListViewItem<std::uint64_t>{.state = state, .state_mask = mask}));
}

}  // namespace deskhand::win
