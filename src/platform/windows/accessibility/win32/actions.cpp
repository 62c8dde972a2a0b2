#include "platform/windows/accessibility/win32/actions.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "os/windows/job.hpp"
#include "platform/windows/accessibility/scrolling.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"
#include "platform/windows/accessibility/win32/menus.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"

namespace deskhand::win {
namespace {

/// The buttons from one with WS_GROUP up to the next.
std::vector<HWND> group_of(HWND button) {
  std::vector<HWND> group;
  for (HWND sibling : children_of(GetAncestor(button, GA_PARENT))) {
    if (has_style(sibling, WS_GROUP)) {
      if (std::ranges::find(group, button) != group.end()) break;
      group.clear();
    }
    group.push_back(sibling);
  }
  return group;
}

/// BM_CLICK would move the focus, and can fail in a dialog that is not active.
void press_button(const Control& button) {
  const DWORD type = button_type(button.handle);
  if (type == BS_OWNERDRAW) {
    // WinForms draws its buttons itself, and hears nothing else.
    button.post(BM_CLICK);
    return;
  }
  if (type == BS_AUTOCHECKBOX || type == BS_AUTO3STATE) {
    button.send(BM_SETCHECK, static_cast<WPARAM>((button.ask(BM_GETCHECK) + 1) %
                                                 (type == BS_AUTO3STATE ? 3 : 2)));
  }
  for (HWND other : type == BS_AUTORADIOBUTTON ? group_of(button.handle) : std::vector<HWND>()) {
    const Control sibling{other, button.deadline};
    if (control_kind(sibling) == ControlKind::Button && button_type(other) == BS_AUTORADIOBUTTON) {
      sibling.send(BM_SETCHECK, other == button.handle ? BST_CHECKED : BST_UNCHECKED);
    }
  }
  button.notify_parent(BN_CLICKED);
}

/// After WM_SETTEXT a program may never learn of the change, as the Save dialog does not.
void replace_text(const Control& edit, std::string_view value) {
  const std::wstring units = wide(
      has_style(edit.handle, ES_MULTILINE) ? with_carriage_returns(value) : std::string(value));
  edit.send(EM_SETSEL, 0, -1);
  edit.send(EM_REPLACESEL, TRUE, as_parameter(units.c_str()));
}

void move_thumb(const Control& trackbar, std::string_view value) {
  const auto position = std::lround(
      number_within(value, trackbar.ask(TBM_GETRANGEMIN), trackbar.ask(TBM_GETRANGEMAX)));
  trackbar.send(TBM_SETPOS, TRUE, position);
  const Control parent{GetAncestor(trackbar.handle, GA_PARENT), trackbar.deadline};
  for (const int step : {TB_THUMBTRACK, TB_THUMBPOSITION, TB_ENDTRACK}) {
    parent.post(has_style(trackbar.handle, TBS_VERT) ? WM_VSCROLL : WM_HSCROLL,
                MAKEWPARAM(step, step == TB_ENDTRACK ? 0 : position),
                as_parameter(trackbar.handle));
  }
}

void set_row_state(const Control& list, WPARAM row, UINT state, UINT mask) {
  const RemoteMemory memory(list.handle);
  // The fields that count here come before any address.
  list.send(LVM_SETITEMSTATE, row,
            memory.put(ListViewItem<std::uint64_t>{.state = state, .state_mask = mask}));
}

void work_list_view_row(const Control& list, WPARAM row, const Node& node, Operation operation) {
  if (operation == Operation::Toggle) {
    set_row_state(list, row, INDEXTOSTATEIMAGEMASK(node.states.has(State::Checked) ? 1U : 2U),
                  LVIS_STATEIMAGEMASK);
    return;
  }
  constexpr UINT chosen = LVIS_SELECTED | LVIS_FOCUSED;
  set_row_state(list, static_cast<WPARAM>(-1), 0, LVIS_SELECTED);
  set_row_state(list, row, chosen, chosen);
  list.send(LVM_ENSUREVISIBLE, row, FALSE);
}

void work_item(const Control& control, ControlKind kind, std::uint64_t item, const Node& node,
               Operation operation) {
  const auto handle = static_cast<LPARAM>(item);
  if (kind == ControlKind::ComboBox) {
    control.send(CB_SETCURSEL, item);
    control.notify_parent(CBN_SELENDOK);
    control.notify_parent(CBN_SELCHANGE);
    control.send(CB_SHOWDROPDOWN, FALSE);
  } else if (kind == ControlKind::ListBox) {
    if (has_style(control.handle, LBS_MULTIPLESEL) || has_style(control.handle, LBS_EXTENDEDSEL)) {
      control.send(LB_SETSEL, FALSE, -1);
      control.send(LB_SETSEL, TRUE, handle);
    } else {
      control.send(LB_SETCURSEL, item);
    }
    control.notify_parent(LBN_SELCHANGE);
  } else if (kind == ControlKind::Tabs) {
    // Unlike TCM_SETCURSEL, this tells the parent, which then shows the page.
    control.post(TCM_SETCURFOCUS, item);
  } else if (kind == ControlKind::ListView) {
    work_list_view_row(control, item, node, operation);
  } else if (kind == ControlKind::TreeView && operation == Operation::Select) {
    control.post(TVM_SELECTITEM, TVGN_CARET, handle);
  } else if (kind == ControlKind::TreeView) {
    control.post(TVM_EXPAND, operation == Operation::Expand ? TVE_EXPAND : TVE_COLLAPSE, handle);
  } else {
    Control{GetAncestor(control.handle, GA_PARENT), control.deadline}.post(
        WM_COMMAND, item, as_parameter(control.handle));
  }
}

/// Only a thread that shares the control's input state may move its focus.
bool move_focus(const Control& control) {
  Job job([handle = control.handle](Heartbeat& heartbeat) {
    heartbeat.allow(unresponsive_after);
    MSG makes_a_queue{};
    PeekMessageW(&makes_a_queue, nullptr, 0, 0, PM_NOREMOVE);
    const DWORD theirs = GetWindowThreadProcessId(handle, nullptr);
    AttachThreadInput(GetCurrentThreadId(), theirs, TRUE);
    SetFocus(handle);
    AttachThreadInput(GetCurrentThreadId(), theirs, FALSE);
  });
  return job.wait(control.deadline);
}

void work_control(const Control& control, ControlKind kind, Operation operation,
                  std::string_view value) {
  if (kind == ControlKind::Button) {
    press_button(control);
  } else if (kind == ControlKind::Trackbar) {
    move_thumb(control, value);
  } else if (operation == Operation::SetValue) {
    Control field = control;
    for (HWND child :
         kind == ControlKind::ComboBox ? children_of(control.handle) : std::vector<HWND>()) {
      if (control_kind({child, control.deadline}) == ControlKind::Edit) field.handle = child;
    }
    replace_text(field, value);
  } else {
    control.post(CB_SHOWDROPDOWN, operation == Operation::Expand ? TRUE : FALSE);
  }
}

}  // namespace

DeliveryTiming perform_by_message(const Window& window, const Node& node, Operation operation,
                                  std::string_view value, Deadline deadline) {
  if (is_menu_item(node.native_id)) {
    work_menu_item({window_of(window), deadline}, node, operation);
    return {};
  }
  if (operation == Operation::UpdateMenu || operation == Operation::ShowRow)
    throw program_refused("has no message for that");
  const NativeKey key = parse_key(node.native_id.key);
  const Control control{key.control, deadline};
  const ControlKind kind = control_kind(control);
  try {
    if (operation == Operation::Focus) return {.answered = move_focus(control)};
    if (operation == Operation::ScrollIntoView) {
      show_item(control, kind, key.item);
    } else if (key.item) {
      work_item(control, kind, *key.item, node, operation);
    } else {
      work_control(control, kind, operation, value);
    }
  } catch (Error& error) {
    if (error.code == Code::Timeout) throw std::move(error).after_delivery();
    if (error.code != Code::Unresponsive) throw;
    return {.answered = false};
  }
  return {};
}

std::optional<Point> point_by_geometry(const Window& window, const Node& node, Deadline deadline) {
  HWND top = window_of(window);
  HWND own = parse_key(node.native_id.key).control;
  Rect area = node.bounds.value_or(Rect{});
  if (own != nullptr && parse_key(node.native_id.key).item)
    area = intersection(area, Control{own, deadline}.client_area());
  for (HWND outer = own; has_style(outer, WS_CHILD);) {
    outer = GetAncestor(outer, GA_PARENT);
    area = intersection(area, Control{outer, deadline}.client_area());
  }
  if (area.empty()) return std::nullopt;
  const Point centre = area.centre();
  if (own == nullptr) return centre;
  // Unlike WindowFromPoint, this looks only at our window, and sees through group boxes.
  HWND hit = top;
  for (HWND outer = nullptr; hit != outer && hit != own && hit != nullptr;) {
    POINT inside{centre.x, centre.y};
    MapWindowPoints(nullptr, hit, &inside, 1);
    outer = std::exchange(hit, RealChildWindowFromPoint(hit, inside));
  }
  // A tab control lies under its pages, whatever their order says.
  const bool is_hit =
      hit == own || (hit != nullptr && control_kind({hit, deadline}) == ControlKind::Tabs);
  return is_hit ? std::optional(centre) : std::nullopt;
}

}  // namespace deskhand::win
