// Asks a program about one of its windows what an X server would tell, and a Wayland compositor
// may not.
#pragma once

#include "model/window.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

/// Asks the window's program whether the window has the keyboard now. For a popup, any window of
/// its program counts.
bool is_active(sd_bus* bus, const Window& window, Deadline deadline);

Rect extents_of_window(sd_bus* bus, const Window& window, Deadline deadline);

/// Returns the smallest rectangle that contains the window's children. A child that has the
/// window's own `extents` counts by its children.
Rect extents_of_children(sd_bus* bus, const Window& window, const Rect& extents, Deadline deadline);

/// Runs the window's own action of that name. Returns false if the window has no such action.
bool run_window_action(sd_bus* bus, const Window& window, std::string_view name, Deadline deadline);

bool is_terminal(sd_bus* bus, const NativeId& control, Deadline deadline);

}  // namespace deskhand::atspi
