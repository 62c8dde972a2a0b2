// Takes an action from its request to its send: finds the target, plans the route, holds the locks,
// and checks the target for the last time.
#pragma once

#include <optional>

#include "engine/act/last_check.hpp"
#include "engine/act/locks.hpp"
#include "engine/act/plan.hpp"
#include "engine/read/motion_log.hpp"

namespace deskhand {

class PlannedAction {
 public:
  /// `rebound` is set once the ref has moved, which only the first read after the move reports.
  PlannedAction(Session& session, const ActionRequest& request, bool& rebound);

  /// Sends the plan. Much may have been read since the target was found, for a trace or for the
  /// comparison afterwards. The target is then checked again, and the plan is made again.
  SentAction send(MotionLog& log);

  /// The control that the caller named. After `send`, it is the control that was operated.
  ResolvedTarget target;

 private:
  void plan_and_lock(std::optional<ResolvedTarget> found);
  /// Returns whether it had to wait for the lease.
  bool lock_input_for_plan();
  SentAction send_with(Witnesses witnesses);

  Session& session_;
  const ActionRequest& request_;
  bool& rebound_;
  ActionLocks locks_;
  std::optional<ResolvedTarget> substitute_;
  Plan plan_;
};

}  // namespace deskhand
