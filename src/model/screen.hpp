// The monitors of a desktop, and what is stacked on them.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "model/geometry.hpp"

namespace deskhand {

struct Display {
  /// The N of `monitor:N`.
  int id = 0;
  std::string name;
  /// Left of or above the primary one, this is negative on Windows.
  Rect rect;
  bool primary = false;
  /// How much larger than at 96 dpi programs draw there.
  double scale = 1;
};

/// The smallest rectangle that holds them all.
Rect virtual_screen(std::span<const Display> displays);

/// Anything at the top level that shows and takes clicks: a window, a menu, a panel, a tooltip.
struct StackedWindow {
  /// As a `Window` has it.
  std::uint64_t window_handle = 0;
  std::int64_t pid = 0;
  /// With any frame that a window manager draws.
  Rect rect;
  /// It has no frame, and is shown for a moment over its program's window.
  bool is_popup = false;
};

}  // namespace deskhand
