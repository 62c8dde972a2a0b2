// The monitors of a desktop, and the windows that are stacked on them.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "model/geometry.hpp"

namespace deskhand {

struct Display {
  /// The number N in the target `monitor:N`.
  int id = 0;
  std::string name;
  /// The coordinates can be negative. On Windows they are for a monitor that is left of or above
  /// the primary monitor.
  Rect rect;
  bool primary = false;
  /// The factor by which programs enlarge their drawing on this monitor. 1 means 96 dpi.
  double scale = 1;
};

/// Returns the smallest rectangle that contains all the displays.
Rect virtual_screen(std::span<const Display> displays);

/// Any top-level surface that is visible and receives clicks, such as a window, a menu, a panel or
/// a tooltip.
struct StackedWindow {
  /// The same handle as `Window::window_handle`.
  std::uint64_t window_handle = 0;
  std::int64_t pid = 0;
  /// The rectangle includes any frame that a window manager draws.
  Rect rect;
  /// The surface has no frame, and appears briefly over its program's window.
  bool is_popup = false;
};

}  // namespace deskhand
