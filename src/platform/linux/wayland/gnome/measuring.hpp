// Measures the focused window through mutter's screen casts.
#pragma once

#include "platform/linux/wayland/gnome/shell_tree.hpp"

namespace deskhand::wayland::gnome {

/// Returns the buffer and the frame of the focused window, or nothing if the window is moving.
/// Unless the size of the buffer singles out one of the shell's actors, this function moves the
/// pointer into the window and back. `shell` may be null. `extents` are what the window's program
/// reports, or are empty if any size may be right.
std::optional<Outline> measure_focused_window(Compositor& compositor, ShellTree* shell,
                                              const Rect& extents, Deadline deadline);

/// Returns whether the screen shows the focused window's own pixels around the point.
bool shows_focused_window(Compositor& compositor, const Outline& outline, Point point,
                          Deadline deadline);

}  // namespace deskhand::wayland::gnome
