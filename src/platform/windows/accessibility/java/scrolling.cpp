#include "platform/windows/accessibility/java/scrolling.hpp"

#include <cmath>

#include "model/refusals.hpp"
#include "platform/windows/accessibility/java/keys.hpp"
#include "platform/windows/accessibility/java/scale.hpp"
#include "platform/windows/delivery.hpp"

namespace deskhand::win::java {
namespace {

Object scroll_bar_of(const Object& pane, bool vertical) {
  for (int index = pane.info().child_count - 1; index >= 0; --index) {
    Object bar = pane.child(index);
    const Info info = bar.info();
    if (info.role == "scroll bar" && info.is("visible") &&
        info.is(vertical ? "vertical" : "horizontal"))
      return bar;
  }
  return pane.none();
}

class ScrollBar {
 public:
  /// Throws, with nothing sent, if the bar cannot be given the focus.
  ScrollBar(const ActionTarget& target, Object bar) : bar_(std::move(bar)) {
    before_sending([&] {
      if (target.keeps_focus) throw program_refused("scrolls only if the focus may move");
      keys_.emplace(target.channel, target.window);
      if (!keys_->is_active() || !keys_->focus(bar_))
        throw program_refused("does not let its scroll bar take the focus");
    });
  }

  /// Returns the bar's position, from 0 to 100.
  double percent() const {
    const double lowest = number(PackageType::MinimumValue);
    const double range = number(PackageType::MaximumValue) - lowest;
    return range <= 0 ? 0 : 100 * (number(PackageType::CurrentValue) - lowest) / range;
  }

  void go_to_end(bool is_onward) { step(is_onward ? VK_END : VK_HOME, is_onward, 1, 0); }

  /// Returns whether the bar moved.
  bool turn_pages(bool is_onward, int pages) {
    constexpr int max_keys_at_once = 200;
    const UINT key = is_onward ? VK_NEXT : VK_PRIOR;
    const double page = step(key, is_onward, 1, 0);
    for (--pages; page != 0 && pages > 0; pages -= max_keys_at_once) {
      const int count = std::min(pages, max_keys_at_once);
      if (step(key, is_onward, count, page * count) == 0) break;
    }
    return page != 0;
  }

 private:
  double number(PackageType which) const { return bar_.number(which).value_or(0); }

  /// Taps the key, and returns how far the bar moved. It waits until the bar has moved by
  /// `expected`, so that no key is left over for the control that has the focus next.
  double step(UINT key, bool is_onward, int count, double expected) {
    const double end = number(is_onward ? PackageType::MaximumValue : PackageType::MinimumValue);
    const double start = number(PackageType::CurrentValue);
    if (start == end) return 0;
    for (int tap = 0; tap < count; ++tap) keys_->tap(key);
    double now = start;
    const auto has_arrived = [&] {
      now = number(PackageType::CurrentValue);
      return now == end || (now != start && std::abs(now - start) >= expected);
    };
    for (double earlier = start; !keys_->await(has_arrived) && now != earlier;) earlier = now;
    return std::abs(now - start);
  }

  Object bar_;
  std::optional<PostedKeys> keys_;
};

/// Returns how many pages the point lies before or after the viewport. Pages before it are
/// negative.
int pages_between(const Rect& viewport, Point point, bool vertical) {
  const int offset = vertical ? point.y - viewport.y : point.x - viewport.x;
  const int size = std::max(1, vertical ? viewport.height : viewport.width);
  return offset < 0 ? -((size - 1 - offset) / size) : offset / size;
}

}  // namespace

std::optional<Scrolled> scroll_pane(const ActionTarget& target, ScrollBy amount) {
  const Object pane = control_with(target.channel, control_key_of(target.node.native_id).serial);
  Object found = before_sending([&] { return scroll_bar_of(pane, is_vertical(amount.direction)); });
  if (!found) return std::nullopt;
  ScrollBar bar(target, std::move(found));
  const double before = bar.percent();
  if (amount.pages == 0) {
    bar.go_to_end(is_forward(amount.direction));
  } else {
    bar.turn_pages(is_forward(amount.direction), amount.pages);
  }
  return Scrolled{.before = before, .after = bar.percent()};
}

void scroll_into_view(const ActionTarget& target) {
  constexpr int max_attempts = 12;
  constexpr int margin = 8;
  if (!target.node.bounds) throw program_refused("does not say where the control lies");
  const Object control = control_with(target.channel, control_key_of(target.node.native_id).serial);
  const Scale scale = Scale::of_window(
      target.window, Object::of_window(target.channel, target.window).info().bounds);
  // A row moves with its list, so the point to show is kept relative to the control.
  const Rect& bounds = *target.node.bounds;
  const Point wanted = scale.in_java({bounds.x + std::min(bounds.width / 2, margin),
                                      bounds.y + std::min(bounds.height / 2, margin)});
  const Rect start = control.info().bounds;
  for (Object outer = control.parent(); outer; outer = outer.parent()) {
    if (outer.info().role != "viewport") continue;
    for (const bool vertical : {true, false}) {
      const auto pages_away = [&] {
        const Rect now = control.info().bounds;
        return pages_between(outer.info().bounds,
                             {wanted.x + now.x - start.x, wanted.y + now.y - start.y}, vertical);
      };
      const bool spans_all_columns = target.node.role == Role::DataItem && !vertical;
      Object found = scroll_bar_of(outer.parent(), vertical);
      if (!found || spans_all_columns || pages_away() == 0) continue;
      ScrollBar bar(target, std::move(found));
      for (int attempt = 0, pages = pages_away(); attempt < max_attempts && pages != 0;
           ++attempt, pages = pages_away()) {
        if (!bar.turn_pages(pages > 0, std::abs(pages))) break;
      }
    }
  }
}

}  // namespace deskhand::win::java
