#include "platform/linux/atspi/read/desktop_mapping.hpp"

#include <algorithm>
#include <cmath>

#include "platform/linux/atspi/toolkits/quirks.hpp"

namespace deskhand::atspi {

std::optional<DesktopMapping> DesktopMapping::of(const Window& window,
                                                 const std::optional<Rect>& extents,
                                                 const Quirks& quirks) {
  DesktopMapping mapping;
  if (window.kind == WindowKind::Popup && !window.rect && quirks.coordinates == Coordinates::Screen)
    return mapping;
  if (quirks.window_extents_are_missing && window.rect) return mapping;
  if (!window.rect || !extents || extents->empty()) return std::nullopt;
  const Rect& real = *window.rect;
  mapping.scale_ = static_cast<double>(real.width) / extents->width;
  // The ratio is not exact, because a window's extents may or may not include a frame.
  if (!quirks.has_fractional_scale) mapping.scale_ = std::max(1.0, std::round(mapping.scale_));
  if (quirks.aligns_on_window_centre) {
    const auto shift = [&](int start, int size, int own_start, int own_size) {
      return start + ((size - (own_size * mapping.scale_)) / 2) - (own_start * mapping.scale_);
    };
    mapping.shift_x_ = shift(real.x, real.width, extents->x, extents->width);
    mapping.shift_y_ = shift(real.y, real.height, extents->y, extents->height);
  }
  return mapping;
}

DesktopMapping DesktopMapping::shifted(double x, double y) const {
  DesktopMapping result = *this;
  result.shift_x_ += x;
  result.shift_y_ += y;
  return result;
}

Rect DesktopMapping::apply(const Rect& rect) const {
  const auto pixels = [&](int length, double shift) {
    constexpr double max_coordinate = 1e9;
    return static_cast<int>(
        std::lround(std::clamp((length * scale_) + shift, -max_coordinate, max_coordinate)));
  };
  return {pixels(rect.x, shift_x_), pixels(rect.y, shift_y_), pixels(rect.width, 0),
          pixels(rect.height, 0)};
}

}  // namespace deskhand::atspi
