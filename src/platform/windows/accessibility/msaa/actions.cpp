#include "platform/windows/accessibility/msaa/actions.hpp"

#include "model/refusals.hpp"
#include "platform/windows/accessibility/msaa/data_grid.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"
#include "platform/windows/accessibility/winforms.hpp"

namespace deskhand::win {
namespace {

/// MSAA has no call that closes a menu, so Escape is posted to the window that shows the items.
HRESULT close_menu(const KeptObject& opener) {
  HWND menu = opener.object.open_menu(opener.host);
  return menu != nullptr && PostMessageW(menu, WM_KEYDOWN, VK_ESCAPE, 0) != FALSE ? S_OK
                                                                                  : E_NOTIMPL;
}

HRESULT select_item(const MsaaObject& item, Role role) {
  if (!row_roles.has(role) && role != Role::Text) return item.do_default_action();
  const HRESULT result = item.select(SELFLAG_TAKESELECTION);
  // In a WinForms grid, taking the selection only makes a row current, and adding selects the row.
  return SUCCEEDED(result) && role == Role::DataItem && (item.state() & STATE_SYSTEM_SELECTED) == 0
             ? item.select(SELFLAG_ADDSELECTION)
             : result;
}

HRESULT select_alone(const KeptObject& kept, Role role) {
  const auto select = [&] { return select_item(kept.object, role); };
  const std::optional<DataGridView> grid = DataGridView::of_window(kept.host);
  return grid ? grid->select_alone(select) : select();
}

/// The handler of a button in a cell often acts on the grid's current row.
HRESULT run_default_action(const KeptObject& kept) {
  const HRESULT result = kept.is_cell ? kept.object.select(SELFLAG_TAKESELECTION) : S_OK;
  return FAILED(result) ? result : kept.object.do_default_action();
}

HRESULT set_item_value(const KeptObject& kept, const std::string& value) {
  const MsaaObject& item = kept.object;
  if (!kept.is_cell) return item.set_value(value);
  return fill_data_grid_cell(kept.host,
                             {.make_current = [&] { return item.select(SELFLAG_TAKESELECTION); },
                              .begin_edit = [&] { return item.do_default_action(); },
                              .set_value = [&] { return item.set_value(value); }},
                             value);
}

}  // namespace

std::function<HRESULT()> msaa_call(const std::shared_ptr<const KeptObject>& kept, const Node& node,
                                   Operation operation, std::string value) {
  switch (operation) {
    case Operation::Collapse:
      if (node.role == Role::MenuItem) return [kept] { return close_menu(*kept); };
      [[fallthrough]];
    case Operation::Invoke:
    case Operation::Toggle:
    case Operation::RunNativeAction:
    case Operation::Expand: return [kept] { return run_default_action(*kept); };
    case Operation::Select: return [kept, role = node.role] { return select_alone(*kept, role); };
    case Operation::AddToSelection:
      return [kept] { return kept->object.select(SELFLAG_ADDSELECTION); };
    case Operation::RemoveFromSelection:
      return [kept] { return kept->object.select(SELFLAG_REMOVESELECTION); };
    case Operation::SetValue:
      return [kept, value = std::move(value)] { return set_item_value(*kept, value); };
    case Operation::Focus:
      return [kept] {
        return kept->object.select(SELFLAG_TAKEFOCUS | (kept->is_cell ? SELFLAG_TAKESELECTION : 0));
      };
    case Operation::SelectCells:
    case Operation::ScrollIntoView:
    case Operation::ShowRow:
    case Operation::UpdateMenu: break;
  }
  throw program_refused("has no MSAA call for that");
}

void check_msaa_result(HRESULT result) {
  if (result == S_FALSE || result == E_NOTIMPL || result == DISP_E_MEMBERNOTFOUND)
    throw program_refused("turned the action down");
  // A control that closes its window is gone before it can answer.
  if (SUCCEEDED(result) || has_gone(result)) return;
  if (is_code(result, UIA_E_INVALIDOPERATION)) throw refused_in_this_state();
  throw system_error("carry out the action", static_cast<DWORD>(result),
                     "see what it did with `snapshot`; --headed uses the real pointer")
      .after_delivery();
}

}  // namespace deskhand::win
