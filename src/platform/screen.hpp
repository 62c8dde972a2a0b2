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
  /// Front to back.
  virtual std::vector<StackedWindow> stack(Deadline deadline) = 0;
  /// What shows and lets clicks through, where that is not among the layers.
  virtual std::vector<StackedWindow> overlays(Deadline /*deadline*/) { return {}; }

  /// The one that a click there would go to.
  virtual std::optional<StackedWindow> window_at(Point point, Deadline deadline) = 0;
  /// What the monitors show, and black where there is none.
  virtual Image grab(const Rect& area, Deadline deadline) = 0;
  /// The window's `rect` as its program draws it, covered or not. Nothing where it did not draw.
  virtual std::optional<Image> grab_window(const Window& window, Deadline deadline) = 0;
};

}  // namespace deskhand
