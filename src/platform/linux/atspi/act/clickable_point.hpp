// Finds a point at which the program itself says that a control would be hit.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

std::optional<Point> clickable_point(const Program& program, const Window& window, const Node& node,
                                     Deadline deadline);

}  // namespace deskhand::atspi
