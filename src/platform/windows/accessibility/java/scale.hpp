// Converts between Java's coordinates and the desktop's pixels. On a scaled monitor, some releases
// of Java report pixels and others report scaled units. The factor is therefore measured, by
// comparing the window's bounds as Java and as Windows report them.
#pragma once

#include <cmath>

#include "platform/windows/window_handle.hpp"

namespace deskhand::win::java {

class Scale {
 public:
  Scale(const Rect& in_java, const Rect& on_desktop) {
    if (in_java.empty() || on_desktop.empty()) return;
    // Monitors are scaled in steps of 25%. A smaller difference comes from rounding, or from a
    // window that is being resized.
    factor_ = std::max(1.0, std::round(4.0 * on_desktop.width / in_java.width) / 4);
    java_origin_ = {in_java.x, in_java.y};
    desktop_origin_ = {on_desktop.x, on_desktop.y};
  }

  static Scale of_window(HWND window, const Rect& in_java) {
    RECT rect{};
    if (IsIconic(window) == FALSE) GetWindowRect(window, &rect);
    return {in_java, rect_of(rect)};
  }

  Rect on_desktop(const Rect& rect) const {
    return {desktop_origin_.x + times(rect.x - java_origin_.x, factor_),
            desktop_origin_.y + times(rect.y - java_origin_.y, factor_), times(rect.width, factor_),
            times(rect.height, factor_)};
  }
  Point in_java(Point point) const {
    return {java_origin_.x + times(point.x - desktop_origin_.x, 1 / factor_),
            java_origin_.y + times(point.y - desktop_origin_.y, 1 / factor_)};
  }

 private:
  static int times(int length, double factor) {
    return static_cast<int>(std::lround(length * factor));
  }

  double factor_ = 1;
  Point java_origin_;
  Point desktop_origin_;
};

}  // namespace deskhand::win::java
