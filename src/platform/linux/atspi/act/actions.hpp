// Operates a control through AT-SPI.
#pragma once

#include <span>

#include "platform/linux/atspi/act/last_look.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

/// Implements `Accessibility::perform`. After a failure, `batch.has_sent_change` says whether the
/// program may have been changed.
DeliveryTiming perform(CallBatch& batch, const Node& node, Operation operation,
                       std::string_view new_value, std::span<const SeenObject> witnesses = {});

}  // namespace deskhand::atspi
