// Removes the contradictions among the states that a program reports.
#pragma once

#include "model/node.hpp"

namespace deskhand {

/// Afterwards no node is both expanded and collapsed, or both checked and mixed. The focused nodes
/// lie on one path from the window: a control, and the containers that claim the focus with it.
Tree with_consistent_states(Tree tree);

/// Returns whether a control inside `container` has the focus.
bool has_focus_inside(const Tree& tree, NodeIndex container);

}  // namespace deskhand
