// Checks for the pointer that Wayland needs. There a program may not know where its popup is, and
// the compositor may not tell that a popup is open.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Returns the true point for a target in a popup, given the point at which its program believes
/// the target to be. Throws if the true point is not known. `window` is the target's window with
/// its true rectangle.
Point point_in_popup(Session& session, const ResolvedTarget& target, const Window& window,
                     Point believed);

/// Throws if the tree shows an open menu, drop-down list or popover that does not hold the target.
void require_no_other_popup(const ResolvedTarget& target);

}  // namespace deskhand
