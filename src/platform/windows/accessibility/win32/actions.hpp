// Operates a standard control by window message, and notifies its parent as the control itself
// would.
#pragma once

#include <functional>

#include "platform/platform.hpp"

namespace deskhand::win {

/// `last_check` runs when the action is prepared, and throws if the action must not be sent.
DeliveryTiming perform_by_message(
    const Window& window, const Node& node, Operation operation, std::string_view value,
    Deadline deadline, const std::function<void()>& last_check = [] {});

/// Returns the centre of the node's visible part. Returns nothing if no part is visible, or if
/// another control covers that point.
std::optional<Point> point_by_geometry(const Window& window, const Node& node, Deadline deadline);

}  // namespace deskhand::win
