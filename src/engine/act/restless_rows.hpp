// Actions on a list that reorders itself. Many toolkits run a press a tenth of a second after they
// get it, or show a tree that is as old. No check can cover that time, so the press is sent just
// after the list has changed, when the next change is farthest away.
#pragma once

#include "engine/read/motion_log.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// If the target's list may be reordering itself, waits a moment for its next change. Returns
/// whether it waited, in which case the target must be found again.
bool wait_for_reordering(Session& session, const ResolvedTarget& target, MotionLog& log);

/// Adds a note if the reading after an action suggests that the target's row was given to another
/// record at about the time of the action.
void note_moved_row(Session& session, const ResolvedTarget& target, const WindowSnapshot& after,
                    MotionLog& log);

}  // namespace deskhand
