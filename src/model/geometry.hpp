// Points and rectangles. Above the platform layer, their origin is that of the whole desktop. Their
// unit is the backend's own, and a picture has one pixel for each unit: the physical pixel on
// Windows and X11, the logical pixel on Wayland, and the point on macOS.
#pragma once

#include <algorithm>
#include <cstdint>

namespace deskhand {

struct Point {
  int x = 0;
  int y = 0;
  bool operator==(const Point&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool empty() const { return width <= 0 || height <= 0; }
  // The edges have 64 bits, because programs report extreme positions that would overflow an int.
  // For example, GTK 3 puts hidden widgets at the lowest int.
  std::int64_t right() const { return std::int64_t{x} + width; }
  std::int64_t bottom() const { return std::int64_t{y} + height; }
  Point centre() const {
    return {static_cast<int>(std::int64_t{x} + (width / 2)),
            static_cast<int>(std::int64_t{y} + (height / 2))};
  }
  bool contains(Point point) const {
    return point.x >= x && point.y >= y && point.x < right() && point.y < bottom();
  }
  bool same_size(const Rect& other) const { return width == other.width && height == other.height; }
  bool operator==(const Rect&) const = default;
};

inline Rect intersection(const Rect& one, const Rect& other) {
  const int x = std::max(one.x, other.x);
  const int y = std::max(one.y, other.y);
  const std::int64_t width = std::min(one.right(), other.right()) - x;
  const std::int64_t height = std::min(one.bottom(), other.bottom()) - y;
  if (width <= 0 || height <= 0) return {};
  return {x, y, static_cast<int>(width), static_cast<int>(height)};
}

/// Returns the smallest rectangle that contains both rectangles. An empty rectangle is ignored.
inline Rect enclosure(const Rect& one, const Rect& other) {
  if (one.empty() || other.empty()) return one.empty() ? other : one;
  const int x = std::min(one.x, other.x);
  const int y = std::min(one.y, other.y);
  return {x, y, static_cast<int>(std::max(one.right(), other.right()) - x),
          static_cast<int>(std::max(one.bottom(), other.bottom()) - y)};
}

}  // namespace deskhand
