// Scrolls by setting the values of scroll bars, or by a container's actions where it has no bars.
#pragma once

#include <optional>

#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

/// Implements `Accessibility::scroll`.
Scrolled scroll(CallBatch& batch, const Node& node, ScrollBy amount);

/// Implements `Operation::ScrollIntoView`.
DeliveryTiming scroll_into_view(CallBatch& batch, const Node& node);

/// Implements `Operation::ShowRow`. `fraction` is from 0 to 1.
DeliveryTiming scroll_to_row(CallBatch& batch, const Node& list, double fraction);

struct ScrollPosition {
  double current = 0;
  double maximum = 0;
};

/// Returns the position of the vertical bar of the nearest scrolling container around `object`.
std::optional<ScrollPosition> scroll_position(CallBatch& batch, const Object& object);

}  // namespace deskhand::atspi
