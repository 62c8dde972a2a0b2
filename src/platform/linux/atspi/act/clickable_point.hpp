// Finds a point on the desktop at which the program's own hit test reports a given control.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

std::optional<Point> clickable_point(const Program& program, const Window& window, const Node& node,
                                     Deadline deadline);

}  // namespace deskhand::atspi
