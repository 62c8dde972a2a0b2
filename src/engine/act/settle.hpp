// Waits for a program to finish reacting: events wake the wait, a reread decides, a bound ends it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

struct Aftermath {
  std::vector<Window> listed;
  std::vector<Window> opened;
  std::vector<Window> closed;
  /// Of the window that was acted on. Nothing if it has closed or did not answer.
  std::optional<Reading> reading;
  /// Its view is not what it was.
  bool changed = false;
  bool silent = false;
};

/// `is_complete` says whether all that the action should bring about has come.
Aftermath settle(Session& session, const Located& target, ChangeWatch& watch, Delivery delivery,
                 const std::function<bool(const Aftermath&)>& is_complete);

}  // namespace deskhand
