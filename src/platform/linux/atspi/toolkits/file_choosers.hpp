// Marks the standard file choosers of the toolkits that do not give them the role FILE_CHOOSER.
// The names of their controls depend on the language, and are not used.
#pragma once

#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

class CallBatch;

void mark_gtk2_file_chooser(const RawNode& raw, Node& node);

/// From 4.10 on, only its actions tell the chooser. This is one of `Quirks::fetch_own_details`.
void fetch_gtk4_chooser_action(CallBatch& batch, RawNode& raw);
/// Before 4.10 a widget has the name of its class.
void mark_gtk4_file_chooser(const RawNode& raw, Node& node);

void mark_qt_file_chooser(const RawNode& raw, Node& node);

}  // namespace deskhand::atspi
