// Converts a toolkit's coordinates, which may be scaled or relative to the window, to desktop
// pixels.
#pragma once

#include <optional>

#include "model/window.hpp"

namespace deskhand::atspi {

struct Quirks;

/// A scale followed by a shift. The default mapping changes nothing.
class DesktopMapping {
 public:
  /// Compares the window's true rectangle with the `extents` that its toolkit reports for it.
  /// Returns nothing if a rectangle that is needed is unknown.
  static std::optional<DesktopMapping> of(const Window& window, const std::optional<Rect>& extents,
                                          const Quirks& quirks);

  /// Returns this mapping with a further shift in desktop pixels.
  DesktopMapping shifted(double x, double y) const;
  double scale() const { return scale_; }
  Rect apply(const Rect& rect) const;

 private:
  double scale_ = 1;
  double shift_x_ = 0;
  double shift_y_ = 0;
};

}  // namespace deskhand::atspi
