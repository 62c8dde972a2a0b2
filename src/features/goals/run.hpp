// Takes steps towards a goal. A decider proposes each step, and a gate says whether the step may be
// taken.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "features/goals/moves.hpp"

namespace deskhand {

enum class Gate : std::uint8_t {
  Execute,
  /// A person must agree first.
  Confirm,
  /// The caller must choose the step.
  Escalate,
  /// The goal cannot be reached here.
  Abort,
};

struct Decision {
  Gate gate = Gate::Escalate;
  /// The reason for any gate other than `Execute`.
  std::string reason;
  /// `Execute` without a move means that the goal is reached.
  std::optional<Move> move;
  std::optional<double> confidence;
  std::optional<double> danger;
  /// The digests of the `MoveList` on which the decision was made.
  Digest controls = 0;
  Digest texts = 0;
  /// The step's effect or error code. It is empty until the step has been tried.
  std::string result;
};

enum class Ending : std::uint8_t {
  Done,
  /// The last decision's gate is `Execute`, but the caller did not ask to act.
  Proposed,
  /// The caller asked for one step, and that step was taken.
  Acted,
  /// `Confirm`, `Escalate` and `Abort` repeat the gate of the last decision.
  Confirm,
  Escalate,
  Abort,
  Closed,
  Stuck,
  OutOfSteps,
  OutOfTime,
  Failed,
};

/// A goal and its progress. A run that ended with `Confirm` can be resumed.
struct GoalRun {
  std::string goal;
  std::string notes;
  std::optional<std::string> text;
  std::optional<WindowTarget> target;
  bool acts = false;
  /// The run ends after one action, and does not check whether the goal is reached.
  bool is_one_step = false;
  std::size_t max_steps = 10;
  Duration time_left{60'000};

  /// The window that the run chose at its start. The run never leaves this window and its dialogs.
  std::optional<Window> window;
  std::vector<Decision> decisions;
  std::optional<Outcome> last_outcome;
  Ending ending = Ending::Failed;
  std::optional<Error> failure;
};

/// Performs one move. Throws if the move fails.
using StepExecutor = std::function<Outcome(const Move&)>;

/// Runs until the goal has an ending. Throws only if no step has been tried; a later failure is
/// stored in `goal_run`.
void run_goal(Session& session, Decider& decider, const StepExecutor& execute_step,
              GoalRun& goal_run);

/// Takes the step that was waiting for confirmation, if the window has not changed since, and then
/// continues the run.
void resume_confirmed_goal(Session& session, Decider& decider, const StepExecutor& execute_step,
                           GoalRun& goal_run);

/// Returns the situation that the decider would be given now.
Situation first_situation(Session& session, const Decider& decider, GoalRun goal_run);

std::string_view name_of(Gate gate);
std::string_view name_of(Ending ending);

}  // namespace deskhand
