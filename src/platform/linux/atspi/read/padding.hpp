// Estimates the padding of a widget, for a toolkit whose positions leave it out.
//
// Such a toolkit gives a child's position from the corner of its parent's content, and adds that to
// the position of the parent's outer corner. Each widget is therefore truly further right and
// further down than it claims, by the padding and borders of all its ancestors.
#pragma once

#include <deque>
#include <span>

#include "platform/linux/atspi/read/raw_node.hpp"

namespace deskhand::atspi {

/// Returns the padding on the left and at the top of `box`, if the room that its children leave is
/// padding on both sides. The true padding is less if that room is merely unused. The result is
/// zero where the positions of the children already include the padding.
Point estimate_padding(const Rect& box, std::span<const Rect> children);

/// Moves the extents of each object by the estimated padding of its ancestors.
void add_padding_to_extents(std::deque<RawNode>& raw_nodes);

}  // namespace deskhand::atspi
