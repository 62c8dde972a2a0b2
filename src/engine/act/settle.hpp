// Waits for a program to finish reacting: events wake the wait, a reread decides, a bound ends it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

struct SettledState {
  std::vector<Window> listed;
  std::vector<Window> opened;
  std::vector<Window> closed;
  /// Of the window that was acted on. Nothing if it has closed or did not answer.
  std::optional<WindowSnapshot> snapshot;
  /// Its view is not what it was.
  bool changed = false;
  bool silent = false;
};

/// `is_complete` says whether all that the action should bring about has come.
SettledState settle(Session& session, const ResolvedTarget& target, ChangeWatch& watch,
                    DeliveryTiming delivery,
                    const std::function<bool(const SettledState&)>& is_complete);

}  // namespace deskhand
