// Works a standard control by window message, and tells its parent as the control itself would.
#pragma once

#include "platform/platform.hpp"

namespace deskhand::win {

DeliveryTiming perform_by_message(const Window& window, const Node& node, Operation operation,
                                  std::string_view value, Deadline deadline);

/// The middle of what can be seen of the node, unless another control lies over that.
std::optional<Point> point_by_geometry(const Window& window, const Node& node, Deadline deadline);

}  // namespace deskhand::win
