#include "platform/windows/accessibility/win32/actions.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/refusals.hpp"
#include "os/windows/job.hpp"
#include "platform/windows/accessibility/selection_errors.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/date_picker.hpp"
#include "platform/windows/accessibility/win32/items.hpp"
#include "platform/windows/accessibility/win32/menus.hpp"
#include "platform/windows/accessibility/win32/native_actions.hpp"
#include "platform/windows/accessibility/win32/scrolling.hpp"
#include "platform/windows/accessibility/win32/selection.hpp"
#include "platform/windows/accessibility/win32/text.hpp"
#include "platform/windows/accessibility/win32/tree_actions.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win {
namespace {

/// Returns the button's group: the siblings from one that has WS_GROUP up to the next that has it.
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

/// Does what a click does. It avoids BM_CLICK where it can, because BM_CLICK moves the focus and
/// can fail in a dialog that is not active.
void press_button(Sender& sender, const Control& button, const Node& node) {
  const DWORD type = button_type(button.handle);
  if (type == BS_OWNERDRAW || is_winforms(button.handle)) {
    // A button that draws itself may react to no other message. WinForms turns this message into
    // PerformClick, which validates the current field first and does not move the focus.
    sender.post(button, BM_CLICK);
    return;
  }
  if (type == BS_AUTOCHECKBOX || type == BS_AUTO3STATE) {
    WPARAM next = node.states.has_any({State::Checked, State::Mixed}) ? BST_UNCHECKED : BST_CHECKED;
    if (type == BS_AUTO3STATE && node.states.has(State::Checked)) next = BST_INDETERMINATE;
    sender.send(button, BM_SETCHECK, next);
  }
  for (HWND other : type == BS_AUTORADIOBUTTON ? group_of(button.handle) : std::vector<HWND>()) {
    const Control sibling{other, button.deadline};
    if (button_type(other) == BS_AUTORADIOBUTTON && control_kind(sibling) == ControlKind::Button) {
      sender.send(sibling, BM_SETCHECK, other == button.handle ? BST_CHECKED : BST_UNCHECKED);
    }
  }
  sender.notify_parent(button, BN_CLICKED);
}

/// A MaskedTextBox has the window class of any WinForms text box, but it ignores a new limit.
bool is_masked(const Control& edit) {
  if (!is_winforms(edit.handle) || has_style(edit.handle, ES_MULTILINE)) return false;
  const auto limit = static_cast<WPARAM>(edit.ask(EM_GETLIMITTEXT));
  edit.send(EM_SETLIMITTEXT, limit == 1 ? 2 : limit - 1);
  if (static_cast<WPARAM>(edit.ask(EM_GETLIMITTEXT)) == limit) return true;
  edit.send(EM_SETLIMITTEXT, limit);
  return false;
}

/// WM_SETTEXT is not used, because some programs, such as the Save dialog, do not notice a change
/// that is made that way.
void replace_text(Sender& sender, const Control& edit, std::string_view value) {
  const std::wstring units = wide(
      has_style(edit.handle, ES_MULTILINE) ? with_carriage_returns(value) : std::string(value));
  sender.send(edit, EM_SETSEL, 0, -1);
  if (!is_masked(edit)) {
    sender.send(edit, EM_REPLACESEL, TRUE, as_parameter(units.c_str()));
    return;
  }
  // A mask keeps its own copy of the text, which changes only with typed characters.
  sender.send(edit, WM_CLEAR);
  sender.send(edit, EM_SETSEL, 0, 0);
  for (const wchar_t unit : units) sender.send(edit, WM_CHAR, unit);
}

/// Does what a click does: a check button changes its state, and then its command is sent.
void press_tool_button(Sender& sender, const Control& bar, WPARAM command, const Node& node) {
  const bool is_radio = node.native_id.route == radio_button_route;
  if (is_radio || node.native_id.route == check_button_route) {
    if (node.states.has(State::Mixed)) sender.send(bar, TB_INDETERMINATE, command, FALSE);
    sender.send(bar, TB_CHECKBUTTON, command,
                is_radio || !node.states.has(State::Checked) ? TRUE : FALSE);
  }
  sender.post({GetAncestor(bar.handle, GA_PARENT), bar.deadline}, WM_COMMAND, command,
              as_parameter(bar.handle));
}

void perform_on_item(Sender& sender, const Control& control, ControlKind kind, std::uint64_t item,
                     const Node& node, Operation operation) {
  const auto handle = static_cast<LPARAM>(item);
  const auto row = static_cast<int>(item);
  if (kind == ControlKind::ListView && operation == Operation::Toggle) {
    set_row_state(sender, control, row,
                  INDEXTOSTATEIMAGEMASK(node.states.has(State::Checked) ? 1U : 2U),
                  LVIS_STATEIMAGEMASK);
  } else if (is_list(kind)) {
    select_rows(sender, control, kind, {row, row + 1}, operation);
  } else if (operation == Operation::AddToSelection ||
             operation == Operation::RemoveFromSelection) {
    throw has_single_selection();
  } else if (kind == ControlKind::ComboBox) {
    sender.send(control, CB_SETCURSEL, item);
    sender.notify_parent(control, CBN_SELENDOK);
    // WinForms raises TextChanged for an editable box only if it sets the text itself, and
    // CB_SETCURSEL has already set the text.
    if (is_winforms(control.handle) && !has_style(control.handle, CBS_DROPDOWNLIST))
      sender.notify_parent(control, CBN_EDITCHANGE);
    sender.notify_parent(control, CBN_SELCHANGE);
    sender.send(control, CB_SHOWDROPDOWN, FALSE);
  } else if (kind == ControlKind::Tabs) {
    // Unlike TCM_SETCURSEL, this message notifies the parent, which then shows the page.
    sender.post(control, TCM_SETCURFOCUS, item);

  } else if (kind == ControlKind::TreeView && operation == Operation::Select) {
    sender.post(control, TVM_SELECTITEM, TVGN_CARET, handle);
  } else if (kind == ControlKind::TreeView && operation == Operation::Toggle) {
    toggle_tree_item(sender, control, item);
  } else if (kind == ControlKind::TreeView) {
    expand_tree_item(sender, control, item, operation == Operation::Expand);
  } else {
    press_tool_button(sender, control, item, node);
  }
}

/// Returns false if the program did not answer. Only a thread that is attached to the input state
/// of the control's thread may move that thread's focus.
bool move_focus(Sender& sender, const Control& control) {
  Job job([handle = control.handle](Heartbeat& heartbeat) {
    heartbeat.allow(unresponsive_after);
    MSG creates_message_queue{};
    PeekMessageW(&creates_message_queue, nullptr, 0, 0, PM_NOREMOVE);
    const DWORD theirs = GetWindowThreadProcessId(handle, nullptr);
    AttachThreadInput(GetCurrentThreadId(), theirs, TRUE);
    SetFocus(handle);
    AttachThreadInput(GetCurrentThreadId(), theirs, FALSE);
  });
  sender.note_sent();
  return job.wait(control.deadline);
}

void perform_on_control(Sender& sender, const Control& control, ControlKind kind, const Node& node,
                        Operation operation, std::string_view value) {
  if (operation == Operation::RunNativeAction) {
    run_action_by_message(sender, control, value);
  } else if (operation == Operation::SelectCells && is_list(kind)) {
    select_rows(sender, control, kind, whole_rows_of(parse_cell_range(value), node),
                Operation::Select);
  } else if (operation == Operation::SetValue && is_date_picker(control.handle)) {
    set_date(sender, control, value);
  } else if (kind == ControlKind::Button) {
    press_button(sender, control, node);
  } else if (kind == ControlKind::Trackbar) {
    move_thumb(sender, control,
               static_cast<int>(std::lround(number_within(value, control.ask(TBM_GETRANGEMIN),
                                                          control.ask(TBM_GETRANGEMAX)))));
  } else if (operation == Operation::SetValue) {
    replace_text(sender, edit_control_of(control).value_or(control), value);
  } else if (operation == Operation::Expand || operation == Operation::Collapse) {
    sender.post(control, CB_SHOWDROPDOWN, operation == Operation::Expand ? TRUE : FALSE);
  } else {
    throw program_refused("has no message for that");
  }
}

}  // namespace

DeliveryTiming perform_by_message(const Window& window, const Node& node, Operation operation,
                                  std::string_view value, Deadline deadline,
                                  const std::function<void()>& last_check) {
  if (is_menu_item(node.native_id)) {
    before_sending(last_check);
    // A command is one posted message, which was not delivered if posting it failed. Updating a
    // menu runs no command.
    before_sending([&] { perform_on_menu_item({window_of(window), deadline}, node, operation); });
    return {};
  }
  if (operation == Operation::UpdateMenu || operation == Operation::ShowRow)
    throw program_refused("has no message for that");
  const NativeKey key = parse_key(node.native_id.key);
  const Control control{key.control, deadline};
  const ControlKind kind = before_sending([&] { return control_kind(control); });
  before_sending(last_check);
  Sender sender;
  try {
    if (operation == Operation::Focus) return {.answered = move_focus(sender, control)};
    if (operation == Operation::ScrollIntoView) {
      show_item(sender, control, kind, key.item);
    } else if (key.item) {
      perform_on_item(sender, control, kind, *key.item, node, operation);
    } else {
      perform_on_control(sender, control, kind, node, operation, value);
    }
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive) throw sender.marked(error);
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
  // Unlike WindowFromPoint, this search stays inside the target window, and ignores group boxes.
  HWND hit = top;
  for (HWND outer = nullptr; hit != outer && hit != own && hit != nullptr;) {
    POINT inside{centre.x, centre.y};
    MapWindowPoints(nullptr, hit, &inside, 1);
    outer = std::exchange(hit, RealChildWindowFromPoint(hit, inside));
  }
  // A hit on a tab control is accepted, because it is drawn under its pages even if the z-order
  // puts it above them.
  const bool is_hit =
      hit == own || (hit != nullptr && control_kind({hit, deadline}) == ControlKind::Tabs);
  return is_hit ? std::optional(centre) : std::nullopt;
}

}  // namespace deskhand::win
