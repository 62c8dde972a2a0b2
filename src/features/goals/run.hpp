// Steps towards a goal: a decider advises, and the gates say what may be done.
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
  /// Why, unless the gate is `Execute`.
  std::string reason;
  /// Nothing with `Execute` means that the goal is reached.
  std::optional<Move> move;
  std::optional<double> confidence;
  std::optional<double> danger;
  /// Those of the survey that it was made on.
  Digest controls = 0;
  Digest texts = 0;
  /// Once it was tried: its effect, or its failure's code.
  std::string result;
};

enum class Ending : std::uint8_t {
  Done,
  /// The last decision may be executed, and acting was not asked for.
  Proposed,
  /// The one step that was asked for was taken.
  Acted,
  /// The last decision's gate.
  Confirm,
  Escalate,
  Abort,
  Closed,
  Stuck,
  OutOfSteps,
  OutOfTime,
  Failed,
};

/// A goal, and how far it has got. It can be taken up again after a confirmation.
struct GoalRun {
  std::string goal;
  std::string notes;
  std::optional<std::string> text;
  std::optional<WindowTarget> target;
  bool acts = false;
  /// It ends after one action, with no look at whether the goal is reached.
  bool is_one_step = false;
  std::size_t max_steps = 10;
  Duration time_left{60'000};

  /// Set by the first look, and never left.
  std::optional<Window> window;
  std::vector<Decision> decisions;
  std::optional<Outcome> last_outcome;
  Ending ending = Ending::Failed;
  std::optional<Error> failure;
};

/// Takes a step, or throws.
using StepExecutor = std::function<Outcome(const Move&)>;

/// Throws only where no step was tried. A later failure is part of the errand.
void run_goal(Session& session, Decider& decider, const StepExecutor& execute_step,
              GoalRun& goal_run);

/// Takes the step that ended it with `Confirm`, if all is still as it was, and goes on.
void resume_confirmed_goal(Session& session, Decider& decider, const StepExecutor& execute_step,
                           GoalRun& goal_run);

/// What the decider would be told now.
Situation first_situation(Session& session, const Decider& decider, GoalRun goal_run);

std::string_view name_of(Gate gate);
std::string_view name_of(Ending ending);

}  // namespace deskhand
