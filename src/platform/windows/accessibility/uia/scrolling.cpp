#include "platform/windows/accessibility/uia/scrolling.hpp"

#include "os/process.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win {
namespace {

std::optional<double> percent_of(IUIAutomationScrollPattern& view, bool vertical) {
  double percent = -1;
  const HRESULT result = vertical ? view.get_CurrentVerticalScrollPercent(&percent)
                                  : view.get_CurrentHorizontalScrollPercent(&percent);
  return SUCCEEDED(result) && percent >= 0 ? std::optional(percent) : std::nullopt;
}

}  // namespace

std::optional<Scrolled> scroll_by_pattern(IUIAutomationElement* element, ScrollBy amount,
                                          Heartbeat& heartbeat) {
  const bool vertical = is_vertical(amount.direction);
  if (!CachedProperties(element).is(vertical ? UIA_ScrollVerticallyScrollablePropertyId
                                             : UIA_ScrollHorizontallyScrollablePropertyId))
    return std::nullopt;
  const auto view = before_sending([&] {
    heartbeat.allow(unresponsive_after);
    return pattern_of<IUIAutomationScrollPattern>(element, UIA_ScrollPatternId);
  });
  if (!view) return std::nullopt;
  Scrolled scrolled{.before = percent_of(*view, vertical)};
  const double end = is_forward(amount.direction) ? 100 : 0;
  if (amount.pages == 0)
    check(view->SetScrollPercent(vertical ? no_scroll : end, vertical ? end : no_scroll), "scroll");
  const ScrollAmount page =
      is_forward(amount.direction) ? ScrollAmount_LargeIncrement : ScrollAmount_LargeDecrement;
  const auto scroll_one_page = [&] {
    heartbeat.allow(unresponsive_after);
    check(view->Scroll(vertical ? ScrollAmount_NoAmount : page,
                       vertical ? page : ScrollAmount_NoAmount),
          "scroll");
  };
  // The loop stops at the end, because some providers report a step past the end as an error.
  for (int count = 0; count < amount.pages && percent_of(*view, vertical) != end; ++count) {
    if (count == 0) {
      scroll_one_page();
    } else {
      after_sending(scroll_one_page);
    }
  }
  scrolled.after = percent_of(*view, vertical);
  return scrolled;
}

}  // namespace deskhand::win
