// Chooses the one route by which an action reaches its control, and sends it.
#pragma once

#include <optional>

#include "engine/act/action.hpp"

namespace deskhand {

/// A state that the target must have, or lack, once the action has worked.
struct ExpectedState {
  State state = State::Checked;
  bool on = true;
};

struct SentAction {
  Via via = Via::Nothing;
  DeliveryTiming delivery;
  std::optional<ExpectedState> expected_state;
  /// The value that the target must then hold.
  std::optional<std::string> value;
  /// Where the pointer went first.
  std::optional<Point> point;
  /// The window's pixels beforehand, where its tree may not show what was done.
  std::optional<Digest> pixels;
  /// The program told of a change that no view shows.
  bool has_changed = false;
  /// Nothing short of a window closing or opening is the end of it.
  bool closes = false;
};

/// Throws before anything is sent if there is no route that the policy allows. `target` becomes
/// the control that is worked, where that is one inside it, such as an option of a list.
SentAction deliver(Session& session, const ActionRequest& request, ResolvedTarget& target);

}  // namespace deskhand
