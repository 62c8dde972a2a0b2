// Waits for a program to finish reacting to an action. Events wake the wait, a new read decides
// whether the wait is over, and a time limit ends the wait in any case.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/act/outcome/change_filter.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// The state of the target's program after an action.
struct SettledState {
  /// The program's windows.
  std::vector<Window> listed;
  std::vector<Window> opened;
  std::vector<Window> closed;
  /// The window that was acted on. It is empty if the window has closed or did not answer.
  std::optional<WindowSnapshot> snapshot;
  /// The action has changed the window. What was moving anyway does not count.
  bool changed = false;
  bool only_focus_moved = false;
  /// The program does not answer.
  bool silent = false;
};

/// Reads the program's windows and the target's window once, and shows that window to `filter`.
SettledState read_state(Session& session, const ResolvedTarget& target, ChangeFilter& filter,
                        Duration patience);

/// `watch` was started before the action was sent. `is_complete` says whether everything that the
/// action should bring about has happened.
SettledState settle(Session& session, const ResolvedTarget& target, ChangeWatch& watch,
                    ChangeFilter& filter, DeliveryTiming delivery,
                    const std::function<bool(const SettledState&)>& is_complete);

}  // namespace deskhand
