// Works a control through AT-SPI, and finds where a real click would.
#pragma once

#include <optional>

#include "platform/linux/atspi_program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

Delivery perform(const Program& program, const Node& node, Operation operation,
                 std::string_view new_value, Deadline deadline);

std::optional<Point> clickable_point(const Program& program, const Window& window, const Node& node,
                                     Deadline deadline);

}  // namespace deskhand::atspi
