// Recognises the controls that draw their own content and tell nothing about it, such as a canvas
// or a view of icons.
#pragma once

#include "view/naming.hpp"

namespace deskhand {

/// Returns whether the node is such a control, and is large or has a name.
bool is_self_drawn_area(const NamedTree& named, NodeIndex index);

/// Returns whether the node is a large self-drawn area that its program does not call a canvas. It
/// may therefore show items that the tree lacks.
bool may_hide_items(const NamedTree& named, NodeIndex index);

}  // namespace deskhand
