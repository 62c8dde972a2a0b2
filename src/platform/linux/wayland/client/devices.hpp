// The monitors and the keyboard layouts, which every compositor tells every program.
#pragma once

#include <cmath>
#include <vector>

#include "model/screen.hpp"
#include "platform/linux/display/keymap.hpp"
#include "platform/linux/wayland/client/connection.hpp"

namespace deskhand::wayland {

struct Output {
  Proxy proxy;
  /// The rectangle is in the compositor's own coordinates, which are usually logical pixels.
  Display display;
  /// How many of the monitor's pixels lie along one unit of those coordinates.
  double pixels_per_unit = 1;
  /// The value of `wl_output.transform`, which says how the monitor is turned and mirrored.
  int transform = 0;

  /// Returns how many units of the compositor's coordinates lie along a program's logical pixel.
  int units_per_logical_pixel() const {
    return static_cast<int>(std::lround(display.scale / pixels_per_unit));
  }
};

std::vector<Output> read_outputs(Connection& connection, Deadline deadline);

/// Returns the user's keyboard layouts. Only the program with the focus learns which is active.
std::vector<Keymap> read_layouts(Connection& connection, Deadline deadline);

}  // namespace deskhand::wayland
