#include "platform/windows/accessibility/java/scrolling.hpp"

#include "model/refusals.hpp"
#include "platform/windows/accessibility/java/keys.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win::java {
namespace {

Object scroll_bar_of(const Object& pane, Direction direction) {
  for (int index = pane.info().child_count - 1; index >= 0; --index) {
    Object bar = pane.child(index);
    const Info info = bar.info();
    if (info.role == "scroll bar" && info.is("visible") &&
        info.is(is_vertical(direction) ? "vertical" : "horizontal"))
      return bar;
  }
  return pane.none();
}

/// Returns the bar's position, from 0 to 100.
double percent_of(const Object& bar) {
  const double lowest = bar.number(PackageType::MinimumValue).value_or(0);
  const double range = bar.number(PackageType::MaximumValue).value_or(0) - lowest;
  if (range <= 0) return 0;
  return 100 * (bar.number(PackageType::CurrentValue).value_or(0) - lowest) / range;
}

}  // namespace

std::optional<Scrolled> scroll_pane(const ActionTarget& target, ScrollBy amount) {
  const Object pane = control_with(target.channel, control_key_of(target.node.native_id).serial);
  const Object bar = before_sending([&] { return scroll_bar_of(pane, amount.direction); });
  if (!bar) return std::nullopt;
  if (target.keeps_focus) throw program_refused("scrolls only if the focus may move");
  PostedKeys keys(target.channel, target.window);
  if (!keys.is_active() || !keys.focus(bar))
    throw program_refused("does not let its scroll bar take the focus");
  const bool is_onward = is_forward(amount.direction);
  const UINT page_key = is_onward ? VK_NEXT : VK_PRIOR;
  const UINT end_key = is_onward ? VK_END : VK_HOME;
  const double before = percent_of(bar);
  double now = before;
  after_sending([&] {
    for (int page = 0; page < std::max(1, amount.pages) && (is_onward ? now < 100 : now > 0);
         ++page) {
      keys.tap(amount.pages == 0 ? end_key : page_key);
      const double earlier = now;
      if (!keys.await([&] { return (now = percent_of(bar)) != earlier; })) break;
    }
  });
  return Scrolled{.before = before, .after = now};
}

}  // namespace deskhand::win::java
