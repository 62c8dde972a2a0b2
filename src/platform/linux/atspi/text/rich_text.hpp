// Reads the selection, the caret and the formats of a field or a document.
#pragma once

#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/text/text_map.hpp"

namespace deskhand::atspi {

/// Returns the whole text of a node, which is a field, a rich editor or a document.
TextMap map_text(CallBatch& batch, const Node& node, Structure structure);

/// Implements `Accessibility::read_text`, and learns how each source counts its offsets.
RichText read_rich_text(CallBatch& batch, TextMap& map, TextDetail detail);

}  // namespace deskhand::atspi
