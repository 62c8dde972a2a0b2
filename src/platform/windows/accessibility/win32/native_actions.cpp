#include "platform/windows/accessibility/win32/native_actions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "platform/windows/accessibility/action_names.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"

namespace deskhand::win {
namespace {

/// Returns whether the arrow keys step the value of this edit control.
bool has_up_down(const Control& edit, const Node& node) {
  if (is_winforms(edit.handle)) return node.role == Role::Spinner;
  return std::ranges::any_of(children_of(GetAncestor(edit.handle, GA_PARENT)), [&](HWND other) {
    return lower_case(class_of(other)) == "msctls_updown32" && has_style(other, UDS_ARROWKEYS) &&
           static_cast<std::uint32_t>(Control{other, edit.deadline}.ask(UDM_GETBUDDY)) ==
               id_of(edit.handle);
  });
}

}  // namespace

std::vector<std::string> actions_by_message(const Control& control, const Node& node) {
  std::vector<std::string> names;
  const ControlKind kind = control_kind(control);
  if (kind == ControlKind::Trackbar || (kind == ControlKind::Edit && has_up_down(control, node)))
    names = {std::string(increment_action), std::string(decrement_action)};
  // A window that only hosts a framework's controls would show the menu of the focused control.
  if (kind != ControlKind::Other || is_winforms(control.handle))
    names.emplace_back(show_menu_action);
  return names;
}

void run_action_by_message(Sender& sender, const Control& control, std::string_view name) {
  const bool goes_up = name == increment_action;
  if (name == show_menu_action) {
    // The position -1 means that the keyboard has asked for the menu.
    sender.post(control, WM_CONTEXTMENU, static_cast<WPARAM>(as_parameter(control.handle)), -1);
  } else if (control_kind(control) == ControlKind::Trackbar) {
    const std::int64_t step = std::max(1, control.ask(TBM_GETLINESIZE));
    const std::int64_t wanted = control.ask(TBM_GETPOS) + (goes_up ? step : -step);
    move_thumb(sender, control,
               static_cast<int>(std::max<std::int64_t>(
                   control.ask(TBM_GETRANGEMIN),
                   std::min<std::int64_t>(wanted, control.ask(TBM_GETRANGEMAX)))));
  } else {
    sender.post_key(control, goes_up ? VK_UP : VK_DOWN);
  }
}

void move_thumb(Sender& sender, const Control& trackbar, int position) {
  sender.send(trackbar, TBM_SETPOS, TRUE, position);
  const Control parent{GetAncestor(trackbar.handle, GA_PARENT), trackbar.deadline};
  for (const int step : {TB_THUMBTRACK, TB_THUMBPOSITION, TB_ENDTRACK}) {
    sender.post(parent, has_style(trackbar.handle, TBS_VERT) ? WM_VSCROLL : WM_HSCROLL,
                MAKEWPARAM(step, step == TB_ENDTRACK ? 0 : position),
                as_parameter(trackbar.handle));
  }
}

}  // namespace deskhand::win
