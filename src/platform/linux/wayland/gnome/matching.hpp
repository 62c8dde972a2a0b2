// Finds which of the shell's nameless actors draws which window, by their sizes and their order.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "platform/linux/wayland/gnome/shell_tree.hpp"

namespace deskhand::wayland::gnome {

struct SizedWindow {
  /// The extents that the window's program reports, scaled to the compositor's coordinates.
  Rect size;
  bool is_focused = false;
};

/// Returns whether the actor has a size with which it could draw a window of that size.
bool may_draw(const Actor& actor, const Rect& size);

/// Returns the index of each window's actor. A window gets none if its size fits several actors or
/// its actor fits several windows. The actors are in order from front to back.
std::vector<std::optional<std::size_t>> match_actors(std::span<const SizedWindow> windows,
                                                     std::span<const Actor> actors);

/// Returns the buffer without its likely shadow. A shadow is not quite symmetric, so the result can
/// be several pixels off.
Rect estimate_frame(const Rect& buffer, const Rect& size);

}  // namespace deskhand::wayland::gnome
