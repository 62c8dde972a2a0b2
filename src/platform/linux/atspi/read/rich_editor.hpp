// Rich editors in a web page, such as an element with `contenteditable`. The text of such an editor
// has only a mark for each paragraph, and each paragraph claims to be a field of its own.
#pragma once

#include <deque>
#include <string>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// Makes each rich editor one field, whose content is its text with a line for each paragraph.
void read_rich_editors(CallBatch& batch, std::deque<RawNode>& raw_nodes);

/// Returns the whole text of a field, which may be a rich editor.
std::string read_field(CallBatch& batch, const Object& field);

}  // namespace deskhand::atspi
