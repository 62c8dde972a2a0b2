// A frame of the screen cast of one window.
#pragma once

#include <optional>
#include <vector>

#include "model/image.hpp"
#include "platform/linux/wayland/compositor.hpp"

namespace deskhand::wayland::gnome {

/// What the focused window draws, without its popups. A frame has the pixels that the program has
/// drawn, and mutter does not tell how many of them lie along a unit of its coordinates. That
/// number is called the density here.
class WindowFrame {
 public:
  /// Takes a frame of the window that has the focus.
  WindowFrame(Compositor& compositor, Deadline deadline);

  /// Returns the densities with which a program may draw on these monitors, the highest first.
  const std::vector<double>& densities() const { return densities_; }
  /// Returns the density at which the frame shows a buffer of that size, if there is such a
  /// density.
  std::optional<double> density_for(const Rect& buffer) const;

  /// Returns the size of the frame in the compositor's coordinates.
  Rect size(double density) const;
  /// Returns the box around the opaque pixels in the compositor's coordinates, relative to the
  /// buffer. A shadow is never opaque. A side that mutter has cut off gets its length from `size`.
  Rect opaque_part(double density, const Rect& size) const;
  /// Returns a part of the desktop as the window draws it, or nothing if the frame does not show a
  /// buffer of that size, or lacks that part.
  std::optional<Image> picture(const Rect& buffer, const Rect& part) const;

 private:
  /// mutter copies a plain buffer as it is, and draws any other buffer anew at the monitor's scale,
  /// rounded up. It reports the buffer's own size in both cases.
  double drawn_density(double density) const;

  /// This is as large as the monitor, and cuts off a larger buffer. The top byte of a pixel is its
  /// opacity.
  Image image_;
  /// The size of the buffer in its own pixels, cut off like the image.
  Rect buffer_pixels_;
  /// The box around the opaque pixels.
  Rect opaque_;
  std::vector<double> densities_;
};

}  // namespace deskhand::wayland::gnome
