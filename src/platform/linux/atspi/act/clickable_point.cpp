#include "platform/linux/atspi/act/clickable_point.hpp"

#include <algorithm>
#include <array>

#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/read/visibility.hpp"

namespace deskhand::atspi {
namespace {

/// Where a toolkit makes a new object each time that it is asked for a cell.
bool is_same_cell(Conversation& talk, const std::vector<Object>& one,
                  const std::vector<Object>& other) {
  if (one.size() < 2 || other.size() < 2 || one[1] != other[1]) return false;
  std::int32_t index = -1;
  std::int32_t other_index = -1;
  talk.call(one.front(), accessible, "GetIndexInParent", into(index));
  talk.call(other.front(), accessible, "GetIndexInParent", into(other_index));
  talk.wait();
  return index >= 0 && index == other_index;
}

/// Whether a click at `point` would land on `target`, and on no control nested in it.
bool hits(Conversation& talk, const Object& window, const std::vector<Object>& target_lineage,
          Point point, bool ancestor_will_do) {
  constexpr int deepest = 64;
  Object hit = window;
  for (int level = 0; level < deepest; ++level) {
    Object below = talk.object_at(hit, point);
    if (below.is_null()) break;
    hit = std::move(below);
  }
  if (hit == target_lineage.front()) return true;
  // GTK 3 cannot see past a notebook, and then names only an ancestor. GTK 4 also does so for
  // what is in a popover that was not recognised, and so is not where it says.
  if (std::ranges::find(target_lineage, hit) != target_lineage.end()) return ancestor_will_do;
  const std::vector<Object> lineage = talk.lineages({hit}).front();
  const auto target = std::ranges::find(lineage, target_lineage.front());
  if (target == lineage.end()) return is_same_cell(talk, lineage, target_lineage);
  Kind target_kind = Kind::Invalid;
  std::vector<Kind> between(static_cast<std::size_t>(target - lineage.begin()));
  talk.call(*target, accessible, "GetRole", into(target_kind));
  for (std::size_t index = 0; index < between.size(); ++index) {
    talk.call(lineage[index], accessible, "GetRole", into(between[index]));
  }
  talk.wait();
  return target_kind == Kind::ComboBox || std::ranges::all_of(between, [](Kind kind) {
           return is_one_of(kind, Kind::Label, Kind::Static, Kind::Filler, Kind::Panel, Kind::Image,
                            Kind::Icon, Kind::Section, Kind::Paragraph, Kind::TableCell);
         });
}

}  // namespace

std::optional<Point> clickable_point(const Program& program, const Window& window, const Node& node,
                                     Deadline deadline) {
  Conversation talk(program, deadline);
  const Object top = object_of(window.locator);
  const std::vector<Object> lineage = talk.lineages({object_of(node.locator)}).front();
  std::optional<Rect> window_extents;
  std::vector<std::optional<Rect>> extents(lineage.size());
  std::vector<Kind> kinds(lineage.size());
  std::vector<std::string> names(lineage.size());
  std::vector<bool> is_own(lineage.size());
  talk.call(top, component, "GetExtents", into(window_extents), "u", program.coordinates());
  for (std::size_t index = 0; index < lineage.size() && lineage[index] != top; ++index) {
    talk.call(lineage[index], component, "GetExtents", into(extents[index]), "u",
              program.coordinates());
    talk.call(lineage[index], accessible, "GetRole", into(kinds[index]));
    talk.get(lineage[index], accessible, "Name", into(names[index]));
    if (program.toolkit != Toolkit::Office) continue;
    talk.call(lineage[index], accessible, "GetAttributes",
              [&is_own, index](Reply& reply) { is_own[index] = !read_is_gtk_widget(reply); });
  }
  talk.wait();
  auto mapping = DesktopMapping::of(window, window_extents, program.toolkit);
  Rect area = extents.front().value_or(Rect{});
  // A menu or a drop-down list is a window of its own, which nothing outside it cuts off or sees.
  Object surface = top;
  for (std::size_t index = 1; index < lineage.size() && surface == top; ++index) {
    const bool is_drop_down = kinds[index] == Kind::List && index + 1 < kinds.size() &&
                              kinds[index + 1] == Kind::ComboBox;
    // LibreOffice's widgets and GTK's do not agree on places, so each is asked only about its own.
    if (is_own[index] != is_own.front() || (is_own.front() && lineage[index] == top)) {
      surface = lineage[index - 1];
      break;
    }
    const bool floats = is_popover(kinds[index], names[index], program.toolkit);
    if (floats && mapping) mapping = mapping->into_popover(window, extents[index].value_or(Rect{}));
    if (floats || is_drop_down || is_one_of(kinds[index], Kind::Menu, Kind::PopupMenu))
      surface = lineage[index];
    const bool clips = program.toolkit == Toolkit::Qt || kinds[index] == Kind::ScrollPane;
    if (clips) area = intersection(area, extents[index].value_or(area));
  }
  if (!mapping || area.empty()) return std::nullopt;
  const auto pane =
      static_cast<std::size_t>(std::ranges::find(kinds, Kind::RootPane) - kinds.begin());
  if (is_own.front() && pane < kinds.size())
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
    if (!hits(talk, surface, lineage, point,
              program.toolkit != Toolkit::Gtk4 || window.popups.empty() || surface != top))
      continue;
    const Rect pixel = mapping->apply({point.x, point.y, 1, 1});
    return Point{pixel.x, pixel.y};
  }
  return std::nullopt;
}

}  // namespace deskhand::atspi
