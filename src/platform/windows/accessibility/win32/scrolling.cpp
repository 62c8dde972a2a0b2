#include "platform/windows/accessibility/win32/scrolling.hpp"

#include <algorithm>
#include <array>

#include "model/refusals.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"

namespace deskhand::win {
namespace {

std::optional<double> percent_of(HWND control, bool vertical) {
  SCROLLINFO bar{.cbSize = sizeof bar, .fMask = SIF_ALL};
  if (GetScrollInfo(control, vertical ? SB_VERT : SB_HORZ, &bar) == FALSE) return std::nullopt;
  const double range = static_cast<double>(bar.nMax) - bar.nMin - std::max(0.0, bar.nPage - 1.0);
  return range > 0 ? std::optional(100 * (static_cast<double>(bar.nPos) - bar.nMin) / range)
                   : std::nullopt;
}

}  // namespace

std::optional<Scrolled> scroll_by_message(const Control& control, ScrollBy amount) {
  const bool vertical = is_vertical(amount.direction);
  if (!has_style(control.handle, vertical ? WS_VSCROLL : WS_HSCROLL)) return std::nullopt;
  // The codes for left and right have the same values as the codes for up and down.
  const std::array codes = is_forward(amount.direction) ? std::array{SB_PAGEDOWN, SB_BOTTOM}
                                                        : std::array{SB_PAGEUP, SB_TOP};
  const UINT message = vertical ? WM_VSCROLL : WM_HSCROLL;
  Scrolled scrolled{.before = percent_of(control.handle, vertical)};
  Sender sender;
  try {
    for (int count = 0; count < std::max(1, amount.pages); ++count)
      sender.send(control, message, static_cast<WPARAM>(amount.pages == 0 ? codes[1] : codes[0]));
    sender.send(control, message, SB_ENDSCROLL);
  } catch (const Error& error) {
    throw sender.marked(error);
  }
  scrolled.after = percent_of(control.handle, vertical);
  return scrolled;
}

void show_item(Sender& sender, const Control& control, ControlKind kind,
               std::optional<std::uint64_t> item) {
  if (item && kind == ControlKind::ListBox) {
    sender.send(control, LB_SETTOPINDEX, *item);
  } else if (item && kind == ControlKind::ListView) {
    sender.send(control, LVM_ENSUREVISIBLE, *item, FALSE);
  } else if (item && kind == ControlKind::TreeView) {
    sender.send(control, TVM_ENSUREVISIBLE, 0, static_cast<LPARAM>(*item));
  } else {
    throw program_refused("cannot be asked to show this control");
  }
}

}  // namespace deskhand::win
