#include "platform/linux/wayland/gnome/shell_tree.hpp"

#include <algorithm>
#include <deque>

#include "base/hash.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/windows.hpp"

namespace deskhand::wayland::gnome {
namespace {

using atspi::AtspiRole;
using atspi::AtspiState;

constexpr auto screen_coordinates = static_cast<std::uint32_t>(atspi::Coordinates::Screen);

void finish(Pipeline& calls, Deadline deadline) {
  if (!calls.wait(deadline, unresponsive_after * 2))
    throw Error(Code::Unresponsive, "GNOME Shell is not responding", "try again");
}

std::vector<Object> children_of(sd_bus* bus, const Object& parent, Deadline deadline) {
  return Service{bus, parent, atspi::accessible}.try_call("GetChildren", deadline).objects();
}

struct Widget {
  Object object;
  AtspiRole atspi_role = AtspiRole::Invalid;
  Rect extents;
};

void fetch_extents(Pipeline& calls, sd_bus* bus, Widget& widget) {
  calls.call(
      bus, widget.object, atspi::component, "GetExtents",
      [&widget](Reply& extents) { widget.extents = extents.rect().value_or(Rect{}); }, "u",
      screen_coordinates);
}

/// Adds each shown object that is more than a box for layout. A box may span the whole screen and
/// draw nothing.
void find_widgets(Pipeline& calls, sd_bus* bus, const Object& object, std::deque<Widget>& found) {
  const auto on_role = [&calls, bus, object, &found](Reply& role) {
    const AtspiRole atspi_role = atspi::read_role(role);
    if (is_one_of(atspi_role, AtspiRole::Panel, AtspiRole::Filler)) {
      calls.call(bus, object, atspi::accessible, "GetChildren", [&calls, bus, &found](Reply& list) {
        for (const Object& child : list.objects()) find_widgets(calls, bus, child, found);
      });
      return;
    }
    fetch_extents(calls, bus, found.emplace_back(Widget{object, atspi_role}));
  };
  calls.call(bus, object, atspi::accessible, "GetState",
             [&calls, bus, object, on_role](Reply& reply) {
               if (atspi::read_states(reply).has(AtspiState::Showing))
                 calls.call(bus, object, atspi::accessible, "GetRole", on_role);
             });
}

/// The first layer is left out, because it holds the windows.
std::deque<Widget> widgets_in(sd_bus* bus, const std::vector<Object>& layers, Deadline deadline) {
  std::deque<Widget> found;
  Pipeline calls;
  for (std::size_t index = 1; index < layers.size(); ++index)
    find_widgets(calls, bus, layers[index], found);
  finish(calls, deadline);
  return found;
}

}  // namespace

std::uint64_t handle_for(std::string_view key) {
  constexpr std::uint64_t lowest = std::uint64_t{1} << 40U;
  return lowest + (Hasher().add(key).digest() % lowest);
}

const std::vector<Object>& ShellTree::layers(Deadline deadline) {
  sd_bus* bus = compositor_.accessibility_bus;
  if (!layers_.empty() || bus == nullptr) return layers_;
  for (const Window& stage :
       atspi::list_windows(bus, compositor_.pid(), unresponsive_after, deadline)) {
    // The stage's other children are hidden helpers, and have hardly any children.
    for (const Object& group : children_of(bus, Object::from_key(stage.native_id.key), deadline)) {
      std::vector<Object> inside = children_of(bus, group, deadline);
      if (inside.size() > layers_.size()) layers_ = std::move(inside);
    }
  }
  return layers_;
}

std::vector<Actor> ShellTree::actors(Deadline deadline) {
  if (layers(deadline).empty()) return {};
  sd_bus* bus = compositor_.accessibility_bus;
  const std::vector<Object> objects = children_of(bus, layers_.front(), deadline);
  std::deque<Actor> found;
  atspi::AtspiStates group;
  Pipeline calls;
  calls.call(bus, layers_.front(), atspi::accessible, "GetState", atspi::into(group));
  // The first child is the background.
  for (std::size_t index = 1; index < objects.size(); ++index) {
    Actor& actor = found.emplace_front(Actor{.handle = handle_for(objects[index].key())});
    calls.call(bus, objects[index], atspi::accessible, "GetState", [&actor](Reply& reply) {
      actor.is_hidden = !atspi::read_states(reply).has(AtspiState::Showing);
    });
    calls.call(
        bus, objects[index], atspi::component, "GetExtents",
        [&actor](Reply& reply) { actor.buffer = reply.rect().value_or(Rect{}); }, "u",
        screen_coordinates);
  }
  finish(calls, deadline);
  std::erase_if(found, [&](const Actor& actor) {
    return actor.buffer.empty() || !group.has(AtspiState::Showing);
  });
  return {found.begin(), found.end()};
}

std::vector<Rect> ShellTree::chrome(Deadline deadline) {
  std::vector<Rect> found;
  for (const Widget& widget :
       widgets_in(compositor_.accessibility_bus, layers(deadline), deadline)) {
    if (!widget.extents.empty()) found.push_back(widget.extents);
  }
  return found;
}

std::optional<Workspaces> ShellTree::workspaces(Deadline deadline) {
  sd_bus* bus = compositor_.accessibility_bus;
  for (const Widget& button : widgets_in(bus, layers(deadline), deadline)) {
    if (button.atspi_role != AtspiRole::ToggleButton) continue;
    const std::vector<Object> boxes = children_of(bus, button.object, deadline);
    if (boxes.size() != 1) continue;
    std::deque<Widget> dots;
    Pipeline calls;
    for (const Object& dot : children_of(bus, boxes.front(), deadline)) {
      Widget& widget = dots.emplace_back(Widget{dot});
      fetch_extents(calls, bus, widget);
      calls.call(bus, dot, atspi::accessible, "GetRole", atspi::into(widget.atspi_role));
    }
    finish(calls, deadline);
    const auto is_dot = [](const Widget& dot) { return dot.atspi_role == AtspiRole::Panel; };
    if (dots.empty() || !std::ranges::all_of(dots, is_dot)) continue;
    // The dot of the current workspace is drawn wide.
    const auto widest =
        std::ranges::max_element(dots, {}, [](const Widget& dot) { return dot.extents.width; });
    return Workspaces{dots.size(), static_cast<std::size_t>(widest - dots.begin())};
  }
  return std::nullopt;
}

}  // namespace deskhand::wayland::gnome
