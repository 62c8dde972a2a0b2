#include "platform/linux/atspi/window_queries.hpp"

#include <algorithm>

#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/windows.hpp"
#include "platform/linux/dbus/service.hpp"

namespace deskhand::atspi {
namespace {

/// Looks through the shown layout boxes, bars and combo boxes for a menu whose items are shown.
void find_open_menu(Pipeline& calls, sd_bus* bus, const Object& object, bool is_in_menu,
                    bool& found) {
  const auto descend = [&calls, bus, object, &found](Reply& reply) {
    const AtspiRole role = read_role(reply);
    if (!is_menu(role) &&
        !is_one_of(role, AtspiRole::Frame, AtspiRole::Dialog, AtspiRole::Window, AtspiRole::Panel,
                   AtspiRole::Filler, AtspiRole::RootPane, AtspiRole::MenuBar, AtspiRole::ToolBar,
                   AtspiRole::ComboBox, AtspiRole::PageTabList, AtspiRole::PageTab,
                   AtspiRole::ScrollPane, AtspiRole::Viewport))
      return;
    calls.call(bus, object, accessible, "GetChildren", [&calls, bus, role, &found](Reply& list) {
      for (const Object& child : list.objects())
        find_open_menu(calls, bus, child, is_menu(role), found);
    });
  };
  calls.call(bus, object, accessible, "GetState",
             [&calls, bus, object, is_in_menu, descend, &found](Reply& reply) {
               if (!read_states(reply).has(AtspiState::Showing)) return;
               found = found || is_in_menu;
               calls.call(bus, object, accessible, "GetRole", descend);
             });
}

/// In GTK 3 no window is active while a menu has the keyboard.
bool has_keyboard_in_menu(sd_bus* bus, const Window& window, Deadline deadline) {
  constexpr Duration patience{300};
  bool found = false;
  Pipeline calls;
  for (const ProgramWindows& program :
       list_programs(bus, [](std::int64_t) { return true; }, Alerts::AsTold, patience, deadline)) {
    for (const Window& other : program.windows) {
      const bool is_own = program.process.id.pid == window.process.pid;
      if (other.focused) return is_own && window.kind == WindowKind::Popup;
      if (is_own &&
          (other.kind == WindowKind::Popup || other.native_id.key == window.native_id.key))
        find_open_menu(calls, bus, Object::from_key(other.native_id.key), false, found);
    }
  }
  calls.wait(deadline, patience, [&] { return found; });
  return found;
}

}  // namespace

bool is_active(sd_bus* bus, const Window& window, Deadline deadline) {
  if (window.native_id.key.empty()) return false;
  AtspiStates states;
  Pipeline calls;
  calls.call(bus, Object::from_key(window.native_id.key), accessible, "GetState", into(states));
  if (!calls.wait(deadline, unresponsive_after)) return false;
  return states.has(AtspiState::Active) || has_keyboard_in_menu(bus, window, deadline);
}

Rect extents_of_window(sd_bus* bus, const Window& window, Deadline deadline) {
  const Service frame{bus, Object::from_key(window.native_id.key), component};
  return frame
      .try_call("GetExtents", deadline, "u", static_cast<std::uint32_t>(Coordinates::Screen))
      .rect()
      .value_or(Rect{});
}

Rect extents_of_children(sd_bus* bus, const Window& window, const Rect& extents,
                         Deadline deadline) {
  constexpr int max_depth = 4;
  Rect whole;
  Pipeline calls;
  const std::function<void(const Object&, int)> add_children = [&](const Object& parent,
                                                                   int depth) {
    calls.call(bus, parent, accessible, "GetChildren", [&, depth](Reply& list) {
      for (const Object& child : list.objects()) {
        const auto add = [&, child, depth](Reply& reply) {
          const Rect own = reply.rect().value_or(Rect{});
          if (own == extents && depth < max_depth) {
            add_children(child, depth + 1);
          } else if (has_position(own)) {
            whole = enclosure(whole, own);
          }
        };
        calls.call(bus, child, component, "GetExtents", add, "u",
                   static_cast<std::uint32_t>(Coordinates::Screen));
      }
    });
  };
  add_children(Object::from_key(window.native_id.key), 1);
  calls.wait(deadline, Duration{500});
  return whole;
}

bool run_window_action(sd_bus* bus, const Window& window, std::string_view name,
                       Deadline deadline) {
  constexpr std::int32_t max_actions = 500;
  if (window.native_id.key.empty()) return false;
  const Service actions{bus, Object::from_key(window.native_id.key), action};
  const std::int32_t count =
      std::min(actions.property("NActions", deadline).integer(), max_actions);
  for (std::int32_t index = 0; index < count; ++index) {
    if (actions.try_call("GetName", deadline, "i", index).text() != name) continue;
    // A program that ends with its window may not answer.
    Received reply = actions.try_call("DoAction", deadline, "i", index);
    return reply.callee_left() || reply.boolean();
  }
  return false;
}

bool is_terminal(sd_bus* bus, const NativeId& control, Deadline deadline) {
  Received reply = Service{bus, object_of(control), accessible}.try_call("GetRole", deadline);
  return read_role(reply) == AtspiRole::Terminal;
}

}  // namespace deskhand::atspi
