// Estimates the places, the states and the order of the windows from GNOME Shell's actors.
#pragma once

#include "platform/linux/wayland/gnome/shell_tree.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland::gnome {

/// Reads the window's tree, and returns whether it has an open menu, drop-down list or popover.
bool shows_popup(Compositor& compositor, const Window& window, Deadline deadline);

/// Returns whether a window that has the keyboard may yet not be the first actor of its size. An
/// open popup keeps the keyboard even if its window is minimized or a new window opens over it, and
/// mutter's focused window is then another window.
bool may_lie_behind(Compositor& compositor, const Window& window, const Rect& size,
                    const std::vector<Actor>& actors, Deadline deadline);

/// Gives each window that has an actor its rectangle and its state, and adds the popups of the
/// window in front to `popups`. Returns the shown windows and popups from front to back.
std::vector<StackedWindow> place_by_actors(Compositor& compositor, ShellTree& shell,
                                           const std::vector<Window*>& windows,
                                           const ExtentsByKey& extents, std::vector<Popup>& popups,
                                           Deadline deadline);

}  // namespace deskhand::wayland::gnome
