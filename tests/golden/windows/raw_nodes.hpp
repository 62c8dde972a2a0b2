// Converts the message reader's raw nodes to and from a recording.
#pragma once

#include "golden/windows/recording.hpp"
#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::test {

/// Throws if a node has a trait that a recording cannot hold.
RecordedNode record_raw_node(const win::RawNode& raw);
win::RawNode replay_raw_node(const RecordedNode& recorded);

}  // namespace deskhand::test
