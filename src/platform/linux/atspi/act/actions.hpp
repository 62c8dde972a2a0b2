// Works a control through AT-SPI.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

DeliveryTiming perform(const Program& program, const Node& node, Operation operation,
                       std::string_view new_value, Deadline deadline);

}  // namespace deskhand::atspi
