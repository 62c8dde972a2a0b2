#include "platform/linux/atspi/act/clickable_point.hpp"

#include <algorithm>
#include <array>

#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/read/visibility.hpp"

namespace deskhand::atspi {
namespace {

/// Where a toolkit makes a new object each time that it is asked for a cell.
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

/// Whether a click at `point` would land on `target`, and on no control nested in it.
bool hits(CallBatch& batch, const Object& window, const std::vector<Object>& target_lineage,
          Point point, bool ancestor_will_do) {
  constexpr int deepest = 64;
  Object hit = window;
  for (int level = 0; level < deepest; ++level) {
    Object below = batch.object_at(hit, point);
    if (below.is_null()) break;
    hit = std::move(below);
  }
  if (hit == target_lineage.front()) return true;
  // GTK 3 cannot see past a notebook, and then names only an ancestor. GTK 4 also does so for
  // what is in a popover that was not recognised, and so is not where it says.
  if (std::ranges::find(target_lineage, hit) != target_lineage.end()) return ancestor_will_do;
  const std::vector<Object> lineage = batch.lineages({hit}).front();
  const auto target = std::ranges::find(lineage, target_lineage.front());
  if (target == lineage.end()) return is_same_cell(batch, lineage, target_lineage);
  AtspiRole target_kind = AtspiRole::Invalid;
  std::vector<AtspiRole> between(static_cast<std::size_t>(target - lineage.begin()));
  batch.call(*target, accessible, "GetRole", into(target_kind));
  for (std::size_t index = 0; index < between.size(); ++index) {
    batch.call(lineage[index], accessible, "GetRole", into(between[index]));
  }
  batch.wait();
  return target_kind == AtspiRole::ComboBox ||
         std::ranges::all_of(between, [](AtspiRole atspi_role) {
           return is_one_of(atspi_role, AtspiRole::Label, AtspiRole::Static, AtspiRole::Filler,
                            AtspiRole::Panel, AtspiRole::Image, AtspiRole::Icon, AtspiRole::Section,
                            AtspiRole::Paragraph, AtspiRole::TableCell);
         });
}

}  // namespace

std::optional<Point> clickable_point(const Program& program, const Window& window, const Node& node,
                                     Deadline deadline) {
  CallBatch batch(program, deadline);
  const Object top = object_of(window.native_id);
  const std::vector<Object> lineage = batch.lineages({object_of(node.native_id)}).front();
  std::optional<Rect> window_extents;
  std::vector<std::optional<Rect>> extents(lineage.size());
  std::vector<AtspiRole> atspi_roles(lineage.size());
  std::vector<std::string> names(lineage.size());
  std::vector<bool> is_own(lineage.size());
  batch.call(top, component, "GetExtents", into(window_extents), "u", program.coordinates());
  for (std::size_t index = 0; index < lineage.size() && lineage[index] != top; ++index) {
    batch.call(lineage[index], component, "GetExtents", into(extents[index]), "u",
               program.coordinates());
    batch.call(lineage[index], accessible, "GetRole", into(atspi_roles[index]));
    batch.get(lineage[index], accessible, "Name", into(names[index]));
    if (program.toolkit != Toolkit::Office) continue;
    batch.call(lineage[index], accessible, "GetAttributes",
               [&is_own, index](Reply& reply) { is_own[index] = !read_is_gtk_widget(reply); });
  }
  batch.wait();
  auto mapping = DesktopMapping::of(window, window_extents, program.toolkit);
  Rect area = extents.front().value_or(Rect{});
  // A menu or a drop-down list is a window of its own, which nothing outside it cuts off or sees.
  Object surface = top;
  for (std::size_t index = 1; index < lineage.size() && surface == top; ++index) {
    const bool is_drop_down = atspi_roles[index] == AtspiRole::List &&
                              index + 1 < atspi_roles.size() &&
                              atspi_roles[index + 1] == AtspiRole::ComboBox;
    // LibreOffice's widgets and GTK's do not agree on places, so each is asked only about its own.
    if (is_own[index] != is_own.front() || (is_own.front() && lineage[index] == top)) {
      surface = lineage[index - 1];
      break;
    }
    const bool floats = is_popover(atspi_roles[index], names[index], program.toolkit);
    if (floats && mapping) mapping = mapping->into_popover(window, extents[index].value_or(Rect{}));
    if (floats || is_drop_down ||
        is_one_of(atspi_roles[index], AtspiRole::Menu, AtspiRole::PopupMenu))
      surface = lineage[index];
    const bool clips =
        program.toolkit == Toolkit::Qt || atspi_roles[index] == AtspiRole::ScrollPane;
    if (clips) area = intersection(area, extents[index].value_or(area));
  }
  if (!mapping || area.empty()) return std::nullopt;
  const auto pane = static_cast<std::size_t>(std::ranges::find(atspi_roles, AtspiRole::RootPane) -
                                             atspi_roles.begin());
  if (is_own.front() && pane < atspi_roles.size())
    mapping = mapping->into_office_pane(window, extents[pane].value_or(Rect{}));

  // A stretched check box reacts only where its box and label are, and an expander at its top.
  constexpr int inset = 8;
  const Point centre = area.centre();
  const Point left{std::min(area.x + inset, centre.x), centre.y};
  std::array points{centre, left};
  if (node.role == Role::CheckBox || node.role == Role::RadioButton) points = {left, centre};
  if (node.role == Role::Button && node.actions.has(Action::Expand)) {
    points.front() = {left.x, std::min(area.y + inset, centre.y)};
  }
  for (const Point point : points) {
    if (!hits(batch, surface, lineage, point,
              program.toolkit != Toolkit::Gtk4 || window.popups.empty() || surface != top))
      continue;
    const Rect pixel = mapping->apply({point.x, point.y, 1, 1});
    return Point{pixel.x, pixel.y};
  }
  return std::nullopt;
}

}  // namespace deskhand::atspi
