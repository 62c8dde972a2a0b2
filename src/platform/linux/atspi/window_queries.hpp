// Asks a program about one of its windows what an X server would tell, and a Wayland compositor
// may not.
#pragma once

#include "model/window.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

/// Asks the window's program whether the window has the keyboard now. For a popup, any window of
/// its program counts.
bool is_active(sd_bus* bus, const Window& window, Deadline deadline);

/// Returns whether the extents that the program reports now fit one of the rectangles of the
/// window.
bool fits_its_extents(sd_bus* bus, const Window& window, Deadline deadline);

/// Returns the smallest rectangle that contains the shown children of the window.
Rect extents_of_children(sd_bus* bus, const Window& window, Deadline deadline);

/// Runs the window's own action of that name. Returns false if the window has no such action.
bool run_window_action(sd_bus* bus, const Window& window, std::string_view name, Deadline deadline);

bool is_terminal(sd_bus* bus, const NativeId& control, Deadline deadline);

}  // namespace deskhand::atspi
