#include "platform/linux/atspi/act/clickable_point.hpp"

#include <algorithm>
#include <array>

#include "platform/linux/atspi/act/hit_by_extents.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/desktop_mapping.hpp"

namespace deskhand::atspi {
namespace {

/// Compares two lineages by parent and index, for toolkits that make a new cell for each request.
bool is_same_cell(CallBatch& batch, const std::vector<Object>& one,
                  const std::vector<Object>& other) {
  if (one.size() < 2 || other.size() < 2 || one[1] != other[1]) return false;
  std::int32_t index = -1;
  std::int32_t other_index = -1;
  batch.call(one.front(), accessible, "GetIndexInParent", into(index));
  batch.call(other.front(), accessible, "GetIndexInParent", into(other_index));
  batch.wait();
  return index >= 0 && index == other_index;
}

/// Returns whether a click at `point` would land on the target, and not on a control nested in it.
bool hits(CallBatch& batch, const Object& window, const std::vector<Object>& target_lineage,
          Role target_role, Point point, bool accepts_ancestor) {
  constexpr int max_depth = 64;
  Object hit = window;
  for (int level = 0; level < max_depth; ++level) {
    Object below = batch.object_at(hit, point);
    if (below.is_null()) break;
    hit = std::move(below);
  }
  if (hit == target_lineage.front()) return true;
  // A hit test can stop at an ancestor, for example at a GTK 3 notebook. It also stops there if the
  // target is in a popover that was not recognised, and then the point is wrong.
  if (std::ranges::find(target_lineage, hit) != target_lineage.end()) return accepts_ancestor;
  const std::vector<Object> lineage = batch.lineages({hit}).front();
  const auto target = std::ranges::find(lineage, target_lineage.front());
  if (target == lineage.end()) return is_same_cell(batch, lineage, target_lineage);
  std::vector<AtspiRole> between(static_cast<std::size_t>(target - lineage.begin()));
  for (std::size_t index = 0; index < between.size(); ++index) {
    batch.call(lineage[index], accessible, "GetRole", into(between[index]));
  }
  batch.wait();
  return target_role == Role::ComboBox || std::ranges::all_of(between, passes_clicks_on);
}

/// Returns the points to try in the visible `area` of the node, the best point first.
std::array<Point, 2> candidate_points(const Node& node, const Rect& area, const Quirks& quirks) {
  // A stretched check box reacts only where its box and label are, and an expander only at its top.
  constexpr int inset = 8;
  const Point centre = area.centre();
  const Point left{std::min(area.x + inset, centre.x), centre.y};
  std::array points{centre, left};
  if (node.role == Role::CheckBox || node.role == Role::RadioButton) points = {left, centre};
  // The buttons of a spin button can reach to its centre, and need not be in the tree.
  if (node.role == Role::Spinner && quirks.positions_omit_padding) points = {left, left};
  const bool is_group =
      quirks.check_box_may_be_group && node.role == Role::CheckBox && !node.children.empty();
  if (is_group || (node.role == Role::Button && node.actions.has(Action::Expand))) {
    points.front() = {left.x, std::min(area.y + inset, centre.y)};
  }
  return points;
}

/// The target or one of its ancestors. The window and what is above it keep the default values.
struct Level {
  std::optional<Rect> extents;
  AtspiRole atspi_role = AtspiRole::Invalid;
  std::string name;
  bool is_self_drawn = false;
  bool is_in_popup_layer = false;
};

std::vector<Level> fetch_levels(CallBatch& batch, const std::vector<Object>& lineage,
                                const Object& window) {
  const Quirks& quirks = batch.quirks;
  std::vector<Level> levels(lineage.size());
  for (std::size_t index = 0; index < lineage.size() && lineage[index] != window; ++index) {
    const Object& object = lineage[index];
    Level& level = levels[index];
    batch.call(object, component, "GetExtents", into(level.extents), "u",
               batch.program.coordinates());
    batch.call(object, accessible, "GetRole", into(level.atspi_role));
    batch.get(object, accessible, "Name", into(level.name));
    if (quirks.popovers_report_their_layer) {
      batch.call(object, component, "GetLayer",
                 [&level](Reply& reply) { level.is_in_popup_layer = is_popup_layer(reply); });
    }
    if (quirks.is_self_drawn == nullptr) continue;
    batch.call(object, accessible, "GetAttributes", [&level, &quirks](Reply& reply) {
      level.is_self_drawn = quirks.is_self_drawn(reply);
    });
  }
  batch.wait();
  return levels;
}

}  // namespace

std::optional<Point> clickable_point(const Program& program, const Window& window, const Node& node,
                                     Deadline deadline) {
  CallBatch batch(program, deadline);
  const Quirks& quirks = program.quirks;
  const Object top = object_of(window.native_id);
  const std::vector<Object> lineage = batch.lineages({object_of(node.native_id)}).front();
  if (quirks.positions_omit_padding) wait_until_at_rest(batch, lineage.front());
  std::optional<Rect> window_extents;
  batch.call(top, component, "GetExtents", into(window_extents), "u", program.coordinates());
  const std::vector<Level> levels = fetch_levels(batch, lineage, top);
  const bool is_self_drawn = levels.front().is_self_drawn;
  auto mapping = DesktopMapping::of(window, window_extents, quirks);
  Rect area = levels.front().extents.value_or(Rect{});
  // A menu or a drop-down list is a window of its own. Its ancestors do not clip it, and their hit
  // tests do not find it, so the hit test starts at that `surface`.
  Object surface = top;
  for (std::size_t index = 1; index < lineage.size() && surface == top; ++index) {
    const Level& level = levels[index];
    const bool is_drop_down = level.atspi_role == AtspiRole::List && index + 1 < levels.size() &&
                              levels[index + 1].atspi_role == AtspiRole::ComboBox;
    // Self-drawn widgets have their own coordinates, so a hit test must stay within one kind.
    if (level.is_self_drawn != is_self_drawn || (is_self_drawn && lineage[index] == top)) {
      surface = lineage[index - 1];
      break;
    }
    const bool is_popover =
        level.is_in_popup_layer || quirks.is_popover(level.atspi_role, level.name);
    if (is_popover && mapping && quirks.map_popover != nullptr)
      mapping = quirks.map_popover(*mapping, window, level.extents.value_or(Rect{}));
    if (is_popover || is_drop_down || is_menu(level.atspi_role)) surface = lineage[index];
    const bool clips = quirks.every_widget_clips || level.atspi_role == AtspiRole::ScrollPane;
    if (clips) area = intersection(area, level.extents.value_or(area));
  }
  std::optional<HitByExtents> by_extents;
  if (quirks.positions_omit_padding) {
    const auto window_itself = std::ranges::find(lineage, top);
    if (window_itself == lineage.end()) return std::nullopt;
    area = by_extents.emplace(batch, std::span(lineage.begin(), window_itself + 1)).sure_part(area);
  }
  if (!mapping || area.empty()) return std::nullopt;
  const auto pane = std::ranges::find(levels, AtspiRole::RootPane, &Level::atspi_role);
  if (is_self_drawn && pane != levels.end())
    mapping = quirks.map_self_drawn(*mapping, window, pane->extents.value_or(Rect{}));

  for (const Point point : candidate_points(node, area, quirks)) {
    const bool accepts_ancestor =
        !quirks.may_miss_popovers || window.popups.empty() || surface != top;
    const bool is_hit = by_extents
                            ? by_extents->hits(point, surface, node.role == Role::ComboBox)
                            : hits(batch, surface, lineage, node.role, point, accepts_ancestor);
    if (!is_hit) continue;
    const Rect pixel = mapping->apply({point.x, point.y, 1, 1});
    return Point{pixel.x, pixel.y};
  }
  return std::nullopt;
}

}  // namespace deskhand::atspi
