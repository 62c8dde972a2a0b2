// Scrolls by setting scroll bars, which GTK and Qt offer and browsers do not.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

Scrolled scroll(const Program& program, const Node& node, ScrollBy amount, Deadline deadline);

DeliveryTiming scroll_into_view(const Program& program, const Node& node, Deadline deadline);

/// As `Operation::ShowRow` does.
DeliveryTiming scroll_to_row(const Program& program, const Node& list, double share,
                             Deadline deadline);

struct ScrollPosition {
  double now = 0;
  double highest = 0;
};

/// Of the upright bar nearest around `object`.
std::optional<ScrollPosition> scroll_position(CallBatch& batch, const Object& object);

}  // namespace deskhand::atspi
