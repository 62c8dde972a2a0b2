#include "features/goals/run.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/secrets.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::string_view done_label = "done";
constexpr std::string_view impossible_label = "impossible";
constexpr double confidence_to_execute = 0.7;
constexpr double confidence_to_confirm = 0.5;
constexpr double danger_to_confirm = 0.3;
constexpr std::ptrdiff_t max_steps_without_effect = 3;

bool was_tried(const Decision& decision) { return !decision.result.empty(); }

bool had_no_effect(const Decision& decision) {
  constexpr std::array real_effects{Effect::Dialog, Effect::Closed, Effect::Changed};
  return was_tried(decision) && std::ranges::none_of(real_effects, [&](Effect effect) {
           return name_of(effect) == decision.result;
         });
}

void gate_move(Decision& decision, const Move& move, const GoalRun& goal_run) {
  if (move.verb == Verb::Fill && !goal_run.text) {
    decision.reason = "it wants to fill a field, and was given no text";
  } else if (!decision.danger) {
    decision.reason = "the model did not say whether that can be undone";
  } else if (*decision.danger >= danger_to_confirm || move.sounds_destructive) {
    decision.gate = Gate::Confirm;
    decision.reason = "that may not be possible to undo";
  } else if (decision.confidence < confidence_to_execute) {
    decision.gate = Gate::Confirm;
    decision.reason = "the model is not sure";
  } else {
    decision.gate = Gate::Execute;
  }
  if (decision.gate == Gate::Confirm && !move.question.empty())
    decision.reason += ", and the dialog says " + quote(elide_middle(move.question, 400));
}

/// Reads the run's window, and lists its moves. Returns nothing if the window has closed.
std::optional<MoveList> current_moves(Session& session, GoalRun& goal_run) {
  try {
    const ChosenWindow chosen =
        choose_window(session, goal_run.window ? goal_run.window->ref : goal_run.target);
    // A window ref follows its program through a restart, but a run must not.
    if (goal_run.window && chosen.window.ref != goal_run.window->ref) return std::nullopt;
    require_not_callers(chosen.window);
    goal_run.window = chosen.window;
    return list_moves(session, chosen);
  } catch (const Error& error) {
    if (!goal_run.window || error.code != Code::StaleRef) throw;
    return std::nullopt;
  }
}

Situation situation_of(const Context& context, const GoalRun& goal_run, const MoveList& move_list) {
  Situation situation{
      .goal = masked(context, goal_run.goal),
      .notes = masked(context, goal_run.notes),
      .text = goal_run.text ? std::optional(masked(context, *goal_run.text)) : std::nullopt,
      .program = goal_run.window.value_or(Window{}).process_name,
      .screen = move_list.screen,
      .options = {{std::string(done_label),
                   "The screen shows that the goal has been reached, so nothing is left to do."},
                  {std::string(impossible_label),
                   "No option leads towards the goal, or it cannot be reached in this program."}}};
  for (const Decision& earlier : goal_run.decisions) {
    if (earlier.move)
      situation.history.push_back(
          formatted("{}: {}", earlier.move->option.description, earlier.result));
  }
  if (move_list.dropped_lines > 0)
    situation.screen.push_back(formatted("… {} more lines", move_list.dropped_lines));
  for (const Move& move : move_list.moves) situation.options.push_back(move.option);
  return situation;
}

/// Removes a quarter of the moves, or once few moves are left, the last quarter of the screen.
/// Returns false if nothing more can be spared.
bool shrink_move_list(MoveList& move_list, const std::string& goal) {
  static constexpr std::size_t min_kept = 32;
  const auto reduced = [](std::size_t count) { return std::max(count * 3 / 4, min_kept); };
  if (move_list.moves.size() > min_kept) {
    move_list.dropped_moves +=
        keep_likeliest(move_list.moves, reduced(move_list.moves.size()), goal);
    return true;
  }
  const std::size_t lines = move_list.screen.size();
  if (lines <= min_kept) return false;
  move_list.screen.resize(reduced(lines));
  move_list.dropped_lines += lines - reduced(lines);
  return true;
}

/// Shrinks `move_list` until the situation fits the decider, or until nothing more can be spared.
/// The caller's own words are never cut, because the decider must judge the harm of all of them.
Situation fitted_situation(const Context& context, const Decider& decider, const GoalRun& goal_run,
                           MoveList& move_list) {
  // The options "done" and "impossible" take two places.
  move_list.dropped_moves +=
      keep_likeliest(move_list.moves, decider.max_options() - 2, goal_run.goal);
  Situation situation = situation_of(context, goal_run, move_list);
  while (!decider.fits(situation) && shrink_move_list(move_list, goal_run.goal))
    situation = situation_of(context, goal_run, move_list);
  return situation;
}

void note_dropped(Session& session, const MoveList& move_list) {
  if (move_list.dropped_moves > 0)
    session.notes.push_back(
        formatted("{} possible steps were not offered; those that share words with the goal were",
                  move_list.dropped_moves));
  if (move_list.dropped_lines > 0)
    session.notes.push_back(
        formatted("the last {} lines of the view were not sent, because the request was too long",
                  move_list.dropped_lines));
}

const Move* move_labelled(const MoveList& move_list, std::string_view label) {
  const auto found = std::ranges::find_if(
      move_list.moves, [&](const Move& move) { return move.option.label == label; });
  return found == move_list.moves.end() ? nullptr : &*found;
}

class GoalRunner {
 public:
  GoalRunner(Session& session, Decider& decider, const StepExecutor& execute_step,
             GoalRun& goal_run)
      : session_(session), decider_(decider), execute_step_(execute_step), run_(goal_run) {}

  void run(bool is_confirmed) {
    const Deadline whole = session_.deadline;
    const Deadline own = session_.deadline = whole.within(run_.time_left);
    try {
      std::optional<Ending> ending = is_confirmed ? take_step(true) : std::nullopt;
      while (!ending) ending = next();
      run_.ending = *ending;
    } catch (Error& error) {
      const bool is_late =
          error.code == Code::Timeout && own.remaining() < Deadline::max_block_time;
      if (is_late) error.hint = "the time for the goal is up; `run` takes --max-seconds";
      if (std::ranges::none_of(run_.decisions, was_tried)) throw;
      run_.ending = is_late ? Ending::OutOfTime : Ending::Failed;
      run_.failure = std::move(error).after_delivery();
    }
    run_.time_left = own.remaining();
    session_.deadline = whole;
  }

 private:
  std::optional<Ending> next() {
    session_.deadline.check();
    session_.report_progress(formatted("step {}", run_.decisions.size() + 1));
    std::optional<MoveList> move_list = current_moves(session_, run_);
    if (!move_list) return Ending::Closed;
    const bool has_steps_left = run_.decisions.size() < run_.max_steps;
    const Decision& decision = run_.decisions.emplace_back(decide(*move_list));
    if (decision.gate == Gate::Execute && !decision.move) return Ending::Done;
    if (!has_steps_left) return Ending::OutOfSteps;
    switch (decision.gate) {
      case Gate::Confirm: return Ending::Confirm;
      case Gate::Escalate: return Ending::Escalate;
      case Gate::Abort: return Ending::Abort;
      case Gate::Execute: break;
    }
    return run_.acts ? take_step(false) : Ending::Proposed;
  }

  /// Asks again with a smaller situation for as long as the decider refuses its size.
  Decision decide(MoveList& move_list) {
    while (true) {
      try {
        Decision decision =
            decide_on(fitted_situation(session_.context, decider_, run_, move_list), move_list);
        note_dropped(session_, move_list);
        return decision;
      } catch (const Error& error) {
        if (error.code != Code::TooLarge || !shrink_move_list(move_list, run_.goal)) throw;
      }
    }
  }

  Decision decide_on(const Situation& situation, const MoveList& move_list) {
    const std::optional<Pick> pick = decider_.pick(situation, session_.deadline);
    if (!pick) return {.reason = "the model's answer is missing or malformed"};
    const Move* move = move_labelled(move_list, pick->label);
    if (move == nullptr && pick->label != done_label && pick->label != impossible_label)
      return {.reason = "the model chose a step that was not offered"};

    Decision decision{.move = move == nullptr ? std::nullopt : std::optional(*move),
                      .confidence = pick->confidence,
                      .controls = move_list.controls,
                      .texts = move_list.texts};
    if (pick->confidence <
        (pick->label == done_label ? confidence_to_execute : confidence_to_confirm)) {
      decision.reason = move != nullptr
                            ? "the model is only guessing"
                            : formatted("the model only guesses that the goal is {}",
                                        pick->label == done_label ? "reached" : "out of reach");
    } else if (pick->label == done_label) {
      decision.gate = Gate::Execute;
    } else if (move == nullptr) {
      decision.gate = Gate::Abort;
      decision.reason = "the model sees no way to the goal here";
    } else {
      if (move->verb != Verb::Fill || run_.text)
        decision.danger = decider_.danger(situation, move->option, session_.deadline);
      gate_move(decision, *move, run_);
    }
    return decision;
  }

  std::optional<Ending> take_step(bool is_confirmed) {
    Decision& decision = run_.decisions.back();
    const std::optional<MoveList> now = current_moves(session_, run_);
    if (!now) return Ending::Closed;
    const Move* move = decision.move ? move_labelled(*now, decision.move->option.label) : nullptr;
    // The whole window must be unchanged, because a Delete button stays the same when another row
    // is selected. For a confirmed step the texts count too, since the user agreed to what they
    // said.
    if (move == nullptr || move->option.description != decision.move->option.description ||
        now->controls != decision.controls || (is_confirmed && now->texts != decision.texts)) {
      decision.gate = Gate::Escalate;
      decision.reason = "the window changed after the decision, so nothing was done";
      if (run_.is_one_step) return Ending::Escalate;
      decision.result = name_of(Code::StaleRef);
    } else {
      attempt(decision, *move);
      if (run_.is_one_step) return Ending::Acted;
    }
    const std::vector<Decision>& all = run_.decisions;
    const bool is_stuck =
        std::ssize(all) >= max_steps_without_effect &&
        std::all_of(all.end() - max_steps_without_effect, all.end(), had_no_effect);
    return is_stuck ? std::optional(Ending::Stuck) : std::nullopt;
  }

  void attempt(Decision& decision, const Move& move) {
    try {
      run_.last_outcome = execute_step_(move);
      decision.result = name_of(run_.last_outcome->effect);
    } catch (const Error& error) {
      if (run_.is_one_step) throw;
      decision.result = name_of(error.code);
      decision.reason = error.what();
      const Flags<Code> another_may_work{Code::NotInvokable, Code::Disabled, Code::StaleRef,
                                         Code::Blocked, Code::BadArgument};
      if (!error.retry_safe || !another_may_work.has(error.code)) throw;
    }
  }

  Session& session_;
  Decider& decider_;
  const StepExecutor& execute_step_;
  GoalRun& run_;
};

}  // namespace

void run_goal(Session& session, Decider& decider, const StepExecutor& execute_step,
              GoalRun& goal_run) {
  GoalRunner(session, decider, execute_step, goal_run).run(false);
}

void resume_confirmed_goal(Session& session, Decider& decider, const StepExecutor& execute_step,
                           GoalRun& goal_run) {
  GoalRunner(session, decider, execute_step, goal_run).run(true);
}

Situation first_situation(Session& session, const Decider& decider, GoalRun goal_run) {
  MoveList move_list = current_moves(session, goal_run).value_or(MoveList{});
  Situation situation = fitted_situation(session.context, decider, goal_run, move_list);
  note_dropped(session, move_list);
  return situation;
}

std::string_view name_of(Gate gate) {
  constexpr auto words =
      std::to_array<std::string_view>({"execute", "confirm", "escalate", "abort"});
  return words.at(static_cast<std::size_t>(gate));
}

std::string_view name_of(Ending ending) {
  constexpr auto words =
      std::to_array<std::string_view>({"done", "proposed", "acted", "confirm", "escalate", "abort",
                                       "closed", "stuck", "out_of_steps", "out_of_time", "failed"});
  return words.at(static_cast<std::size_t>(ending));
}

}  // namespace deskhand
