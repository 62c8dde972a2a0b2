// Actions on a list that reorders itself. Many toolkits run a press a tenth of a second after they
// get it, or show a tree that is as old. No check can cover that time, so the press is sent just
// after the list has changed, when the next change is farthest away.
#pragma once

#include <functional>

#include "engine/read/motion_log.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// If the target's list may be reordering itself, waits a moment for its next change. `find_again`
/// must update `target` from a new read. Returns whether it waited, and `target` is then up to
/// date. Throws `timeout` if the list changes too often for the time that a read takes.
bool wait_for_reordering(Session& session, const ResolvedTarget& target, MotionLog& log,
                         const std::function<void()>& find_again);

/// Adds a note if the reading after an action suggests that the target's row was given to another
/// record at about the time of the action.
void note_moved_row(Session& session, const ResolvedTarget& target, const WindowSnapshot& after,
                    MotionLog& log);

}  // namespace deskhand
