// Works the cells of LibreOffice Calc, which take only numbers themselves. The rest goes through
// the formula bar, and Calc then takes the focus.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

DeliveryTiming perform_on_sheet(const Program& program, const Node& node, Operation operation,
                                const std::string& new_value, Deadline deadline);

}  // namespace deskhand::atspi
