#include "platform/windows/accessibility/scrolling.hpp"

#include <algorithm>
#include <array>

#include "model/refusals.hpp"

// After windows.h.
#include <commctrl.h>

namespace deskhand::win {
namespace {

std::optional<double> percent_of(IUIAutomationScrollPattern& view, bool upright) {
  double percent = -1;
  const HRESULT result = upright ? view.get_CurrentVerticalScrollPercent(&percent)
                                 : view.get_CurrentHorizontalScrollPercent(&percent);
  return SUCCEEDED(result) && percent >= 0 ? std::optional(percent) : std::nullopt;
}

std::optional<double> percent_of(HWND control, bool upright) {
  SCROLLINFO bar{.cbSize = sizeof bar, .fMask = SIF_ALL};
  if (GetScrollInfo(control, upright ? SB_VERT : SB_HORZ, &bar) == FALSE) return std::nullopt;
  const double range = static_cast<double>(bar.nMax) - bar.nMin - std::max(0.0, bar.nPage - 1.0);
  return range > 0 ? std::optional(100 * (static_cast<double>(bar.nPos) - bar.nMin) / range)
                   : std::nullopt;
}

}  // namespace

std::optional<Scrolled> scroll_by_pattern(IUIAutomationElement* element, ScrollBy amount,
                                          Heartbeat& heartbeat) {
  // UIA_ScrollPatternNoScroll, which leaves that axis alone.
  constexpr double stay = -1;
  const bool upright = is_vertical(amount.direction);
  if (!CachedProperties(element).is(upright ? UIA_ScrollVerticallyScrollablePropertyId
                                            : UIA_ScrollHorizontallyScrollablePropertyId))
    return std::nullopt;
  heartbeat.allow(unresponsive_after);
  const auto view = pattern_of<IUIAutomationScrollPattern>(element, UIA_ScrollPatternId);
  if (!view) return std::nullopt;
  Scrolled scrolled{.before = percent_of(*view, upright)};
  const double end = is_forward(amount.direction) ? 100 : 0;
  if (amount.pages == 0)
    check(view->SetScrollPercent(upright ? stay : end, upright ? end : stay), "scroll");
  const ScrollAmount page =
      is_forward(amount.direction) ? ScrollAmount_LargeIncrement : ScrollAmount_LargeDecrement;
  // Some providers take a step past the end for an error.
  for (int count = 0; count < amount.pages && percent_of(*view, upright) != end; ++count) {
    heartbeat.allow(unresponsive_after);
    check(view->Scroll(upright ? ScrollAmount_NoAmount : page,
                       upright ? page : ScrollAmount_NoAmount),
          "scroll");
  }
  scrolled.after = percent_of(*view, upright);
  return scrolled;
}

std::optional<Scrolled> scroll_by_message(const Control& control, ScrollBy amount) {
  const bool upright = is_vertical(amount.direction);
  if (!has_style(control.handle, upright ? WS_VSCROLL : WS_HSCROLL)) return std::nullopt;
  // Left and right have the numbers of up and down.
  const std::array codes = is_forward(amount.direction) ? std::array{SB_PAGEDOWN, SB_BOTTOM}
                                                        : std::array{SB_PAGEUP, SB_TOP};
  const UINT message = upright ? WM_VSCROLL : WM_HSCROLL;
  Scrolled scrolled{.before = percent_of(control.handle, upright)};
  for (int count = 0; count < std::max(1, amount.pages); ++count)
    control.send(message, static_cast<WPARAM>(amount.pages == 0 ? codes[1] : codes[0]));
  control.send(message, SB_ENDSCROLL);
  scrolled.after = percent_of(control.handle, upright);
  return scrolled;
}

void show_item(const Control& control, ControlKind kind, std::optional<std::uint64_t> item) {
  if (item && kind == ControlKind::ListBox) {
    control.send(LB_SETTOPINDEX, *item);
  } else if (item && kind == ControlKind::ListView) {
    control.send(LVM_ENSUREVISIBLE, *item, FALSE);
  } else if (item && kind == ControlKind::TreeView) {
    control.send(TVM_ENSUREVISIBLE, 0, static_cast<LPARAM>(*item));
  } else {
    throw program_refused("cannot be asked to show this control");
  }
}

}  // namespace deskhand::win
