// Monitors and their pixels.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "model/image.hpp"
#include "model/screen.hpp"
#include "model/window.hpp"

namespace deskhand {

class Screen {
 public:
  virtual ~Screen() = default;
  virtual std::vector<Display> displays(Deadline deadline) = 0;
  /// Returns everything that shows and takes clicks, front to back.
  virtual std::vector<StackedWindow> stack(Deadline deadline) = 0;
  /// Returns whether `stack` and `window_at` know the popups of programs.
  virtual bool stacks_popups() const { return true; }
  /// Returns the windows that show and let clicks through, if `stack` does not include them.
  virtual std::vector<StackedWindow> overlays(Deadline /*deadline*/) { return {}; }

  /// Returns the window that a click at this point would go to.
  virtual std::optional<StackedWindow> window_at(Point point, Deadline deadline) = 0;
  /// Returns what the monitors show. Any part of `area` outside the monitors is black.
  virtual Image grab(const Rect& area, Deadline deadline) = 0;
  /// Returns the window's `rect` as its program draws it, even if the window is covered. Returns
  /// nothing if the program drew nothing.
  virtual std::optional<Image> grab_window(const Window& window, Deadline deadline) = 0;
};

}  // namespace deskhand
