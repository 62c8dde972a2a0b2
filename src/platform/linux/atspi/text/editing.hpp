// Selects and replaces a part of a text through the Text and EditableText interfaces.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/text/text_map.hpp"

namespace deskhand::atspi {

/// Implements `Accessibility::edit_text`. `map` is from the latest read of the node's text, and its
/// sources are kept up to date.
DeliveryTiming edit_text(CallBatch& batch, const Node& node, TextMap& map, const TextEdit& edit);

}  // namespace deskhand::atspi
