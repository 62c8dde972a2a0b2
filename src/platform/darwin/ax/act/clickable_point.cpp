#include "platform/darwin/ax/act/clickable_point.hpp"

#include <algorithm>

#include "platform/darwin/ax/roles.hpp"

namespace deskhand::mac {
namespace {

/// A click on a row must not land on the row's check box or button.
bool reaches(const AxElement& hit, const AxElement& element, const Node& node) {
  const std::vector<AxElement> lineage = hit.lineage();
  const auto self = std::ranges::find(lineage, element);
  return self != lineage.end() && std::none_of(lineage.begin(), self, [&](const AxElement& inner) {
           const Role role = role_for(inner.role(), "", "");
           return (button_roles.has(role) || role == Role::ComboBox) &&
                  (role != node.role || role != Role::Button);
         });
}

Rect part_on_screen(const AxElement& element) {
  Rect area = element.bounds().value_or(Rect{});
  for (const AxElement& ancestor : element.lineage()) {
    const Attributes about = ancestor.attributes({"AXRole", "AXPosition", "AXSize"});
    if (is_any(about.text("AXRole"), {"AXMenu", "AXPopover"})) break;
    if (about.text("AXRole") == "AXScrollArea")
      area = intersection(area, about.bounds().value_or(area));
  }
  return area;
}

}  // namespace

std::optional<Point> point_that_hits(const AxElement& element, const Node& node, std::int64_t pid) {
  const Rect area = part_on_screen(element);
  if (area.empty()) return std::nullopt;
  const AxElement application = AxElement::application(pid, element.deadline());
  const Point centre = area.centre();
  const Point start{area.x + std::min(8, area.width / 2), centre.y};
  // A check box can be much wider than its box and its label.
  for (const Point point :
       {node.role == Role::CheckBox ? start : centre, Point{area.x + (area.width / 4), centre.y},
        Point{area.x + (area.width * 3 / 4), centre.y}, start}) {
    if (reaches(application.element_at(point), element, node)) return point;
    // Chromium first answers from a cache, and looks at the page meanwhile.
    element.deadline().sleep(Duration{40});
    if (reaches(application.element_at(point), element, node)) return point;
  }
  return std::nullopt;
}

}  // namespace deskhand::mac
