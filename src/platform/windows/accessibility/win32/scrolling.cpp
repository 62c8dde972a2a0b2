#include "platform/windows/accessibility/win32/scrolling.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "model/refusals.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"

namespace deskhand::win {
namespace {

/// One of a control's own scroll bars, or a scroll bar that is a child window of the control.
struct ScrollBar {
  Control control;
  bool vertical = true;
  HWND child = nullptr;

  SCROLLINFO info() const {
    SCROLLINFO bar{.cbSize = sizeof bar, .fMask = SIF_ALL};
    if (child == nullptr) {
      GetScrollInfo(control.handle, vertical ? SB_VERT : SB_HORZ, &bar);
    } else {
      Control{child, control.deadline}.send(SBM_GETSCROLLINFO, 0, as_parameter(&bar));
    }
    return bar;
  }

  std::optional<double> percent() const {
    const SCROLLINFO bar = info();
    const double range = static_cast<double>(bar.nMax) - bar.nMin - std::max(0.0, bar.nPage - 1.0);
    return range > 0 ? std::optional(100 * (static_cast<double>(bar.nPos) - bar.nMin) / range)
                     : std::nullopt;
  }
};

std::optional<ScrollBar> scroll_bar_of(const Control& control, bool vertical) {
  if (has_style(control.handle, vertical ? WS_VSCROLL : WS_HSCROLL))
    return ScrollBar{control, vertical};
  // A scroll bar scrolls its parent only if it lies along the parent's edge. Elsewhere it may set a
  // value, as a slider does.
  constexpr int max_border = 4;
  const Rect area = control.client_area();
  for (HWND child : children_of(control.handle)) {
    const Control bar{child, control.deadline};
    if (IsWindowVisible(child) == FALSE || has_style(child, SBS_VERT) != vertical ||
        lower_case(class_of(child)).find("scrollbar") == std::string::npos)
      continue;
    const Rect rect = bar.bounds();
    const bool is_at_edge = vertical ? std::min(area.right() - rect.right(),
                                                std::int64_t{rect.x} - area.x) <= max_border
                                     : area.bottom() - rect.bottom() <= max_border;
    if (is_at_edge) return ScrollBar{control, vertical, child};
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> share_scrolled_away(const Control& control) {
  const std::optional<ScrollBar> scroll_bar = scroll_bar_of(control, true);
  const SCROLLINFO bar = scroll_bar ? scroll_bar->info() : SCROLLINFO{};
  if (bar.nMax <= bar.nMin) return std::nullopt;
  return (static_cast<double>(bar.nPos) - bar.nMin) /
         (static_cast<double>(bar.nMax) - bar.nMin + 1);
}

std::optional<Scrolled> scroll_by_message(const Control& control, ScrollBy amount) {
  const bool vertical = is_vertical(amount.direction);
  const std::optional<ScrollBar> bar = scroll_bar_of(control, vertical);
  if (!bar) return std::nullopt;
  const LPARAM source = as_parameter(bar->child);
  // The codes for left and right have the same values as the codes for up and down.
  const std::array codes = is_forward(amount.direction) ? std::array{SB_PAGEDOWN, SB_BOTTOM}
                                                        : std::array{SB_PAGEUP, SB_TOP};
  const UINT message = vertical ? WM_VSCROLL : WM_HSCROLL;
  Scrolled scrolled{.before = bar->percent()};
  Sender sender;
  try {
    for (int count = 0; count < std::max(1, amount.pages); ++count)
      sender.send(control, message, static_cast<WPARAM>(amount.pages == 0 ? codes[1] : codes[0]),
                  source);
    sender.send(control, message, SB_ENDSCROLL, source);
  } catch (const Error& error) {
    throw sender.marked(error);
  }
  scrolled.after = bar->percent();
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
