#include "platform/linux/atspi/read/padding.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace deskhand::atspi {
namespace {

/// Returns whether `room` on each side is padding, and not a part of the widget that is unused.
/// Wide padding is believed only if the other axis has some too.
bool is_plausible_padding(std::int64_t room, std::int64_t room_on_other_axis) {
  constexpr std::int64_t usual_limit = 24;
  constexpr std::int64_t limit = 48;
  return room <= std::clamp(2 * room_on_other_axis, usual_limit, limit);
}

void shift_subtree(RawNode& raw, Point shift) {
  Point inner = shift;
  if (raw.extents && !raw.extents->empty()) {
    std::vector<Rect> children;
    for (const RawNode* child : raw.children) {
      if (child->extents && !child->is_popover) children.push_back(*child->extents);
    }
    const Point padding = estimate_padding(*raw.extents, children);
    inner = {shift.x + padding.x, shift.y + padding.y};
    constexpr int max_coordinate = 1'000'000'000;
    raw.extents->x = std::min(raw.extents->x, max_coordinate) + shift.x;
    raw.extents->y = std::min(raw.extents->y, max_coordinate) + shift.y;
  }
  for (RawNode* child : raw.children) shift_subtree(*child, inner);
}

}  // namespace

Point estimate_padding(const Rect& box, std::span<const Rect> children) {
  constexpr std::int64_t max_overhang = 8;
  constexpr std::int64_t far = std::numeric_limits<int>::max();
  std::int64_t left = far;
  std::int64_t top = far;
  std::int64_t right = far;
  std::int64_t bottom = far;
  for (const Rect& child : children) {
    if (child.empty()) continue;
    left = std::min(left, std::int64_t{child.x} - box.x);
    top = std::min(top, std::int64_t{child.y} - box.y);
    right = std::min(right, box.right() - child.right());
    bottom = std::min(bottom, box.bottom() - child.bottom());
  }
  // Margins and centring leave equal room before and after the children. Padding shows only after.
  // Children that are scrolled out of the box leave no room that could tell anything.
  if (std::min(left, right) < -max_overhang) right = left;
  if (std::min(top, bottom) < -max_overhang) bottom = top;
  const std::int64_t x = std::max<std::int64_t>(0, (right - left) / 2);
  const std::int64_t y = std::max<std::int64_t>(0, (bottom - top) / 2);
  // Unused room on one axis hides the padding there, which is then taken from the other axis.
  const auto padding = [](std::int64_t room, std::int64_t other) {
    if (is_plausible_padding(room, other)) return static_cast<int>(room);
    return is_plausible_padding(other, room) ? static_cast<int>(std::min(room, other)) : 0;
  };
  return {padding(x, y), padding(y, x)};
}

void add_padding_to_extents(std::deque<RawNode>& raw_nodes) {
  shift_subtree(raw_nodes.front(), {});
}

}  // namespace deskhand::atspi
