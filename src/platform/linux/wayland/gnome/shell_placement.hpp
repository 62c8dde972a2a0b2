// Estimates the places, the states and the order of the windows from GNOME Shell's actors.
#pragma once

#include "platform/linux/wayland/gnome/shell_tree.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland::gnome {

/// Gives each window that has an actor its rectangle and its state, and adds the popups of the
/// window in front to `popups`. Returns the shown windows and popups from front to back.
std::vector<StackedWindow> place_by_actors(Compositor& compositor, const std::vector<Actor>& actors,
                                           const std::vector<Window*>& windows,
                                           const ExtentsByKey& extents, std::vector<Popup>& popups,
                                           Deadline deadline);

}  // namespace deskhand::wayland::gnome
