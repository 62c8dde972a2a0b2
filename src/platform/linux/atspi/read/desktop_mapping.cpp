#include "platform/linux/atspi/read/desktop_mapping.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "platform/linux/atspi/toolkits/quirks.hpp"

namespace deskhand::atspi {
namespace {

/// A toolkit's pixel is usually a unit of the compositor. Under XWayland, or where the compositor
/// counts physical pixels, the monitor's scale lies between them.
std::array<double, 6> likely_scales(double monitor) {
  return {1, monitor, 1 / monitor, std::ceil(monitor) / monitor, 2, 3};
}

/// Returns the area of the desktop that a Wayland window's extents describe. Each toolkit means
/// another of the compositor's rectangles, and the size shows which.
std::optional<Rect> area_of_extents(const Window& window, const Rect& extents) {
  const Outline& outline = *window.outline;
  for (const double scale : likely_scales(outline.scale)) {
    // Scaling rounds and blurs the edges.
    const double tolerance = outline.scale == 1 ? 0 : 2;
    for (const Rect& area : {*window.rect, outline.buffer, outline.frame}) {
      if (std::abs(area.width - (extents.width * scale)) <= tolerance &&
          std::abs(area.height - (extents.height * scale)) <= tolerance)
        return area;
    }
  }
  // Qt leaves out the title bar and the borders that it draws itself. The bottom border is as wide
  // as the border on each side.
  constexpr int max_border = 4;
  constexpr int min_title_bar = 16;
  constexpr int max_title_bar = 60;
  const Rect& frame = outline.frame;
  for (const double scale : likely_scales(outline.scale)) {
    const auto width = static_cast<int>(std::lround(extents.width * scale));
    const auto height = static_cast<int>(std::lround(extents.height * scale));
    const int border = (frame.width - width) / 2;
    const int title_bar = frame.height - height - border;
    if (frame == *window.rect && frame.width >= width && border <= max_border * scale &&
        title_bar >= min_title_bar * scale && title_bar <= max_title_bar * scale)
      return Rect{frame.x + border, frame.y + title_bar, width, height};
  }
  return std::nullopt;
}

}  // namespace

std::optional<DesktopMapping> DesktopMapping::of(const Window& window,
                                                 const std::optional<Rect>& extents,
                                                 const Quirks& quirks) {
  DesktopMapping mapping;
  if (window.outline) {
    if (!window.rect || window.needs_measuring || !extents || extents->empty()) return std::nullopt;
    const std::optional<Rect> area = area_of_extents(window, *extents);
    if (!area) return std::nullopt;
    mapping.scale_ = static_cast<double>(area->width) / extents->width;
    return mapping.shifted(area->x - (extents->x * mapping.scale_),
                           area->y - (extents->y * mapping.scale_));
  }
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
