// Scrolls by setting scroll bars, which GTK and Qt offer and browsers do not.
#pragma once

#include "platform/linux/atspi_program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

Scrolled scroll(const Program& program, const Node& node, ScrollBy amount, Deadline deadline);

Delivery scroll_into_view(const Program& program, const Node& node, Deadline deadline);

}  // namespace deskhand::atspi
