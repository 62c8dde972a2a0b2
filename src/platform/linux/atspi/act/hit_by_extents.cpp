#include "platform/linux/atspi/act/hit_by_extents.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "platform/linux/atspi/read/padding.hpp"

namespace deskhand::atspi {

bool passes_clicks_on(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::Label, AtspiRole::Static, AtspiRole::Filler,
                   AtspiRole::Panel, AtspiRole::Image, AtspiRole::Icon, AtspiRole::Section,
                   AtspiRole::Paragraph, AtspiRole::TableCell, AtspiRole::DrawingArea);
}

void wait_until_at_rest(CallBatch& batch, const Object& object) {
  constexpr Duration two_frames{35};
  const Deadline patience = batch.deadline.within(Duration{1000});
  for (std::optional<Rect> earlier; !patience.passed(); patience.sleep(two_frames)) {
    std::optional<Rect> now;
    batch.call(object, component, "GetExtents", into(now), "u", batch.program.coordinates());
    batch.wait();
    if (std::exchange(earlier, now) == now) return;
  }
}

HitByExtents::HitByExtents(CallBatch& batch, std::span<const Object> lineage)
    : batch_(batch), lineage_(lineage) {
  std::vector<std::optional<Rect>> extents(lineage.size());
  for (std::size_t index = 0; index < lineage.size(); ++index) {
    fetch_children(lineage[index]);
    batch.call(lineage[index], component, "GetExtents", into(extents[index]), "u",
               batch.program.coordinates());
  }
  batch.wait();
  for (std::size_t index = 1; index < lineage.size(); ++index) {
    std::vector<Rect> children;
    for (const Widget& child : children_[lineage[index].key()]) {
      if (child.extents && !child.is_popover) children.push_back(*child.extents);
    }
    const Rect box = extents[index].value_or(Rect{});
    const Point padding = box.empty() ? Point{} : estimate_padding(box, children);
    greatest_shift_ = {greatest_shift_.x + padding.x, greatest_shift_.y + padding.y};
    // The window alone tells its padding, because its own position counts from its content.
    if (index + 1 == lineage.size())
      least_shift_ = {std::clamp(-box.x, 0, padding.x), std::clamp(-box.y, 0, padding.y)};
  }
}

void HitByExtents::fetch_children(const Object& parent) {
  const auto [entry, is_new] = children_.try_emplace(parent.key());
  if (!is_new) return;
  batch_.call(parent, accessible, "GetChildren", [this, &children = entry->second](Reply& reply) {
    for (Object& object : reply.objects()) children.push_back({std::move(object)});
    for (Widget& child : children) {
      batch_.call(child.object, accessible, "GetRole", into(child.atspi_role));
      batch_.call(child.object, component, "GetExtents", into(child.extents), "u",
                  batch_.program.coordinates());
      batch_.call(child.object, component, "GetLayer",
                  [&child](Reply& layer) { child.is_popover = is_popup_layer(layer); });
    }
  });
}

Rect HitByExtents::sure_part(const Rect& area) const {
  return {area.x + greatest_shift_.x, area.y + greatest_shift_.y,
          std::max(0, area.width - (greatest_shift_.x - least_shift_.x)),
          std::max(0, area.height - (greatest_shift_.y - least_shift_.y))};
}

bool HitByExtents::takes_click(const Widget& widget, Point point, int depth) {
  constexpr int max_depth = 64;
  if (!widget.extents || !widget.extents->contains(point)) return false;
  const bool is_box =
      passes_clicks_on(widget.atspi_role) || is_one_of(widget.atspi_role, AtspiRole::Grouping,
                                                       AtspiRole::Separator, AtspiRole::ScrollPane);
  if (!is_box || widget.is_popover || depth == max_depth) return true;
  fetch_children(widget.object);
  batch_.wait();
  return std::ranges::any_of(children_[widget.object.key()], [&](const Widget& child) {
    return takes_click(child, point, depth + 1);
  });
}

bool HitByExtents::hits(Point point, const Object& surface, bool may_hit_parts) {
  // The neighbours are displaced by about as much as the target, by an amount between the two.
  const auto is_in_the_way = [&](const Widget& widget) {
    return std::ranges::any_of(std::array{least_shift_, greatest_shift_}, [&](Point shift) {
      return takes_click(widget, {point.x - shift.x, point.y - shift.y}, 0);
    });
  };
  if (!may_hit_parts && std::ranges::any_of(children_[lineage_.front().key()], is_in_the_way))
    return false;
  for (std::size_t index = 1; index < lineage_.size() && lineage_[index - 1] != surface; ++index) {
    const std::vector<Widget>& siblings = children_[lineage_[index].key()];
    // A later sibling is drawn over an earlier sibling.
    const auto self = std::ranges::find(siblings, lineage_[index - 1], &Widget::object);
    if (self != siblings.end() && std::any_of(self + 1, siblings.end(), is_in_the_way))
      return false;
  }
  return true;
}

}  // namespace deskhand::atspi
