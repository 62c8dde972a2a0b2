#include "platform/darwin/ax/act/scroll.hpp"

#include <algorithm>

#include "model/refusals.hpp"

namespace deskhand::mac {
namespace {

/// A start and a length along one axis.
struct Extent {
  double start = 0;
  double length = 0;
};

Extent extent_of(const Rect& rect, bool is_vertical) {
  return is_vertical ? Extent{1.0 * rect.y, 1.0 * rect.height}
                     : Extent{1.0 * rect.x, 1.0 * rect.width};
}

/// One direction of a scroll area.
struct Axis {
  AxElement bar;
  Extent viewport;
  Extent content;

  double range() const { return content.length - viewport.length; }
  std::optional<double> position() const { return bar.attribute("AXValue").number(); }
  bool can_be_set() const { return range() > 1 && position() && bar.can_set("AXValue"); }
  bool move_to(double share) const {
    return bar.set("AXValue", Value::of_number(std::clamp(share, 0.0, 1.0)));
  }
};

Axis axis_of(const AxElement& area, bool is_vertical) {
  Rect content;
  for (const AxElement& child : area.elements("AXChildren")) {
    if (child.role() != "AXScrollBar")
      content = enclosure(content, child.bounds().value_or(Rect{}));
  }
  return {area.element(is_vertical ? "AXVerticalScrollBar" : "AXHorizontalScrollBar"),
          extent_of(area.bounds().value_or(Rect{}), is_vertical), extent_of(content, is_vertical)};
}

/// Returns the scroll areas that the element is or lies in, from the inside out.
std::vector<AxElement> areas_around(const AxElement& element) {
  std::vector<AxElement> areas = element.lineage();
  std::erase_if(areas, [](const AxElement& ancestor) { return ancestor.role() != "AXScrollArea"; });
  return areas;
}

const char* page_action_for(Direction direction) {
  if (is_vertical(direction))
    return is_forward(direction) ? "AXScrollDownByPage" : "AXScrollUpByPage";
  return is_forward(direction) ? "AXScrollRightByPage" : "AXScrollLeftByPage";
}

}  // namespace

Scrolled scroll_around(const AxElement& element, ScrollBy amount) {
  const double sign = is_forward(amount.direction) ? 1 : -1;
  const auto percent = [](std::optional<double> share) {
    return share ? std::optional(*share * 100) : std::nullopt;
  };
  const std::vector<AxElement> areas = areas_around(element);
  for (const AxElement& area : areas) {
    const Axis axis = axis_of(area, is_vertical(amount.direction));
    const std::optional<double> before = axis.position();
    bool answered = true;
    // The action may be listed and do nothing, so it is used only where the bar cannot be set.
    if (axis.can_be_set()) {
      // A page keeps a little of the earlier page in view.
      const double step =
          amount.pages == 0 ? 1 : amount.pages * 0.9 * axis.viewport.length / axis.range();
      answered = axis.move_to(before.value_or(0) + (sign * step));
    } else if (axis.range() > 1 && amount.pages > 0 &&
               area.lists_action(page_action_for(amount.direction))) {
      for (int page = 0; page < amount.pages && answered; ++page)
        answered = area.perform(page_action_for(amount.direction));
    } else {
      continue;
    }
    return {{answered}, percent(before), answered ? percent(axis.position()) : std::nullopt};
  }
  // Chromium shows no scroll bar to AX.
  if (element.enclosing({"AXWebArea"}))
    throw program_refused("scrolls this page only for the wheel");
  // Qt shows no scroll area.
  if (areas.empty())
    throw program_refused("shows no scroll bar here, and may scroll for the wheel");
  throw nothing_to_scroll();
}

DeliveryTiming scroll_into_view(const AxElement& element) {
  if (element.lists_action("AXScrollToVisible")) return {element.perform("AXScrollToVisible")};
  bool has_moved = false;
  for (const AxElement& area : areas_around(element)) {
    for (const bool is_vertical : {true, false}) {
      const Axis axis = axis_of(area, is_vertical);
      const Extent own = extent_of(element.bounds().value_or(Rect{}), is_vertical);
      const bool shows = own.start + own.length > axis.viewport.start &&
                         own.start < axis.viewport.start + axis.viewport.length;
      if (shows || !axis.can_be_set()) continue;
      const double margin = std::max(0.0, axis.viewport.length - own.length) / 2;
      if (!axis.move_to((own.start - margin - axis.content.start) / axis.range()))
        return {.answered = false};
      has_moved = true;
    }
  }
  if (!has_moved) throw program_refused("scrolls to this control only for the wheel");
  return {};
}

}  // namespace deskhand::mac
