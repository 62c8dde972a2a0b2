#include "features/goals/commands.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/output/serialize.hpp"
#include "commands/parsing/json_input.hpp"
#include "commands/table/common_parameters.hpp"
#include "features/goals/jev.hpp"
#include "features/goals/run.hpp"
#include "features/standard_table.hpp"
#include "model/secrets.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

struct GoalReply {
  GoalRun goal_run;
  /// Returns the outcome of the one action of `step`. Returns null for `run`, which lists its steps
  /// instead.
  const Outcome* outcome() const {
    return goal_run.ending == Ending::Acted && goal_run.last_outcome ? &*goal_run.last_outcome
                                                                     : nullptr;
  }
  /// Returns the last decision if its step was not tried, and otherwise null.
  const Decision* open_decision() const {
    return !goal_run.decisions.empty() && goal_run.decisions.back().result.empty()
               ? &goal_run.decisions.back()
               : nullptr;
  }
};

std::string action_name(const Decision& decision) {
  if (decision.move) return std::string(name_of(decision.move->verb));
  return decision.gate == Gate::Execute ? "done" : "none";
}

std::string decision_line(const Decision& decision) {
  std::string line =
      decision.move
          ? formatted("{} {}",
                      decision.move->verb == Verb::Keys ? "Enter in" : action_name(decision),
                      short_label(decision.move->target))
          : std::string(decision.gate == Gate::Execute ? "the goal is reached" : "no step");
  if (decision.confidence)
    line += formatted(" (confidence {:.2f}{})", *decision.confidence,
                      decision.danger ? formatted(", danger {:.2f}", *decision.danger) : "");
  if (!decision.result.empty()) line += ": " + decision.result;
  return decision.reason.empty() ? line : line + "; " + decision.reason;
}

std::string next_step(const GoalReply& reply) {
  const GoalRun& goal_run = reply.goal_run;
  const Decision* open = reply.open_decision();
  const std::string command = open != nullptr && open->move ? open->move->command() : "";
  switch (goal_run.ending) {
    case Ending::Proposed:
      return formatted("`{}` does it; `step` and `run` act only with --act", command);
    case Ending::Confirm: return formatted("ask the user, and if they agree: `{}`", command);
    case Ending::Escalate:
    case Ending::Abort:
    case Ending::Stuck:
      return "pick the step yourself from `snapshot`, or say more in --notes and --text";
    case Ending::OutOfSteps:
    case Ending::OutOfTime:
      return "see how far it got with `snapshot`, and run what is left of the goal";
    case Ending::Failed: return goal_run.failure ? goal_run.failure->hint : "";
    default: return {};
  }
}

std::string reason_for_end(const GoalRun& goal_run) {
  if (goal_run.failure) return goal_run.failure->what();
  if (goal_run.ending == Ending::Closed) return "the window has closed";
  if (goal_run.ending == Ending::Stuck) return "three steps in a row changed nothing";
  return goal_run.decisions.empty() ? "" : goal_run.decisions.back().reason;
}

std::string as_text(const GoalReply& reply) {
  const GoalRun& goal_run = reply.goal_run;
  if (reply.outcome() != nullptr) return deskhand::as_text(*reply.outcome());
  std::string text;
  for (std::size_t index = 0; index < goal_run.decisions.size(); ++index) {
    if (!goal_run.decisions[index].result.empty())
      text += formatted("{}. {}\n", index + 1, decision_line(goal_run.decisions[index]));
  }
  const Decision* open =
      goal_run.failure || goal_run.ending == Ending::Closed ? nullptr : reply.open_decision();
  text += formatted(
      "{}: {}\n",
      goal_run.ending == Ending::Proposed ? name_of(Gate::Execute) : name_of(goal_run.ending),
      open != nullptr ? decision_line(*open) : reason_for_end(goal_run));
  const std::string hint = next_step(reply);
  return escape_controls(hint.empty() ? text : formatted("{}hint: {}\n", text, hint));
}

Json decision_json(const Decision& decision) {
  Json json = {{"gate", name_of(decision.gate)}, {"action", action_name(decision)}};
  if (decision.move)
    json.update({{"ref", decision.move->target.ref.text()},
                 {"name", shown_name(decision.move->target)},
                 {"command", decision.move->command()}});
  if (decision.confidence) json["confidence"] = *decision.confidence;
  if (decision.danger) json["danger"] = *decision.danger;
  if (!decision.reason.empty()) json["reason"] = decision.reason;
  if (!decision.result.empty()) json["effect"] = decision.result;
  return json;
}

void write_json(const GoalReply& reply, Json& json) {
  const GoalRun& goal_run = reply.goal_run;
  json["status"] = name_of(goal_run.ending);
  if (goal_run.window) json["window"] = json_of(*goal_run.window);
  json["steps"] = Json::array();
  for (const Decision& decision : goal_run.decisions) {
    if (!decision.result.empty()) json["steps"].push_back(decision_json(decision));
  }
  if (reply.open_decision() != nullptr) json["next"] = decision_json(*reply.open_decision());
  if (reply.outcome() != nullptr) deskhand::write_json(*reply.outcome(), json["result"]);
  if (goal_run.failure) deskhand::write_json(*goal_run.failure, json);
  if (const std::string hint = next_step(reply); !hint.empty()) json["hint"] = hint;
}

std::string question_for(const Context& context, const GoalRun& goal_run, const Move& move) {
  const std::string text = move.verb == Verb::Fill
                               ? "\nText: " + quote(masked(context, goal_run.text.value_or("")))
                               : "";
  return formatted("May deskhand {} in {}?{}\nIt asks because {}.\nGoal: {}",
                   move.option.description, short_label(goal_run.window.value_or(Window{})), text,
                   goal_run.decisions.back().reason,
                   quote(elide_middle(masked(context, goal_run.goal), 300)));
}

/// Performs the move by running the equivalent command, so that a trace records each step.
Outcome make_move(Session& session, const Move& move, const std::optional<std::string>& text) {
  // The invocation's table cannot be used, because a confirmed step may arrive through a dialect.
  const Table& table = shared_standard_table();
  Json given = {{"target", move.target.ref.text()}};
  if (move.verb == Verb::Fill) given["text"] = text.value_or("");
  if (move.verb == Verb::Keys) given["keys"] = Json::array({"Enter"});
  if (move.verb == Verb::Scroll && move.direction == Direction::Up) given["direction"] = "up";
  const Command& command = table.find(name_of(move.verb));
  const Deadline whole = session.deadline;
  Result result = run_call(prepare_call(table, command, arguments_from_json(command, given)),
                           {session, table, Report::Diff, whole.remaining()});
  session.deadline = whole;
  std::ranges::move(result.notes, std::back_inserter(session.notes));
  if (const auto* error = result.as<Error>()) throw Error(*error);
  return *result.as<Outcome>();
}

Result advance_goal(Invocation& invocation, GoalRun goal_run, bool is_confirmed) {
  Session& session = invocation.session;
  Jev jev(session.context);
  invocation.allow(goal_run.time_left);
  const StepExecutor execute_step = [&](const Move& move) {
    return make_move(session, move, goal_run.text);
  };
  (is_confirmed ? resume_confirmed_goal : run_goal)(session, jev, execute_step, goal_run);
  Result result = Result::of(GoalReply{goal_run});
  const Flags<Ending> as_asked{Ending::Done, Ending::Proposed, Ending::Acted, Ending::Closed};
  result.exit_code = as_asked.has(goal_run.ending) || !goal_run.acts ? 0 : 1;
  if (goal_run.ending != Ending::Confirm || !goal_run.acts) return result;
  if (const std::optional<Move>& move = goal_run.decisions.back().move)
    result.question = {
        question_for(session.context, goal_run, *move),
        [goal_run](Invocation& later) { return advance_goal(later, goal_run, true); }};
  return result;
}

struct DryRun {
  std::string url;
  std::vector<std::string> bodies;
};

std::string as_text(const DryRun& dry_run) {
  std::string text;
  for (const std::string& body : dry_run.bodies)
    text += formatted("POST {}\n{}\n", dry_run.url, body);
  return text;
}

void write_json(const DryRun& dry_run, Json& json) {
  json = {{"url", dry_run.url}, {"requests", Json::array()}};
  for (const std::string& body : dry_run.bodies) json["requests"].push_back(Json::parse(body));
}

Result show_requests(Session& session, const GoalRun& goal_run) {
  const Jev jev(session.context);
  const Situation situation = first_situation(session, jev, goal_run);
  session.notes.emplace_back(
      "nothing was sent; the second request would have the chosen option's words in place of STEP");
  return Result::of(DryRun{
      jev.url(),
      {jev.pick_request(situation), jev.danger_request(situation, {.description = "STEP"})}});
}

std::optional<std::string> short_text(const Arguments& arguments, std::string_view name) {
  constexpr std::size_t longest = 4000;
  std::optional<std::string> text = arguments.text(name);
  // The model must judge the whole text, so a long text is refused and not shortened.
  if (text && character_count(*text) > longest)
    throw Error(Code::TooLarge, formatted("{} has more than {} characters", name, longest),
                "shorten it; `fill` takes a text of any length");
  return text;
}

Task prepare_goal(const Arguments& arguments, bool is_one_step) {
  GoalRun goal_run{.goal = std::string(trim(short_text(arguments, "goal").value_or(""))),
                   .notes = short_text(arguments, "notes").value_or(""),
                   .text = short_text(arguments, "text"),
                   .target = window_in(arguments),
                   .acts = arguments.flag("act"),
                   .is_one_step = is_one_step};
  goal_run.max_steps = arguments.count("max_steps").value_or(goal_run.max_steps);
  goal_run.time_left = seconds(arguments, "max_seconds").value_or(goal_run.time_left);
  if (goal_run.goal.empty())
    throw Error(Code::BadArgument, "the goal is blank",
                "say what is to be done, as in \"Save the note\"");
  return [goal_run, is_dry = arguments.flag("dry_run")](Invocation& invocation) {
    return is_dry ? show_requests(invocation.session, goal_run)
                  : advance_goal(invocation, goal_run, false);
  };
}

void add_goal_command(Table& table, bool is_one_step, Command command) {
  command.group = Group::ManySteps;
  command.runs_in_daemon = true;
  command.returns = "GoalReply";
  // Each step has a trace entry of its own, and a script repeats those.
  command.exporting = Exporting::Never;
  command.parameters =
      Parameters{{.name = "goal",
                  .help = "The goal, such as: Save the note",
                  .usage = Usage::Required,
                  .tracing = Tracing::Recorded},
                 window_parameter(),
                 {.name = "text", .help = "The text with which a field may be filled"},
                 {.name = "notes",
                  .help = "Further facts for the model",
                  .placeholder = "TEXT",
                  .tracing = Tracing::Recorded},
                 flag("dry_run", "Print what would be sent, and send nothing")} +
      command.parameters;
  command.prepare = [is_one_step](const Arguments& arguments, const Table&) {
    return prepare_goal(arguments, is_one_step);
  };
  table.add(std::move(command));
}

}  // namespace

void add_goal_commands(Table& table) {
  const Parameters acting{flag("act", "Take the steps; without this flag, a step is only proposed"),
                          hidden_from_mcp(headed_parameter()), headless_parameter()};
  Parameter time_limit =
      seconds_parameter("max_seconds", "Most seconds for the run, up to 120 (default 60)");
  time_limit.lowest = 1;
  time_limit.highest = 120;
  add_goal_command(
      table, true,
      {.name = "decide",
       .tool = "decide",
       .read_only = true,
       .summary = "Send the window's text to the Jev model, and get the next step towards a goal",
       .details = "The text goes to TypeSafe's service, which needs TYPESAFE_API_KEY. The step "
                  "comes with a gate: execute, confirm (ask the user first), escalate (choose the "
                  "step yourself) or abort."});
  add_goal_command(
      table, true,
      {.name = "step",
       .tool = "run",
       .summary = "Ask the Jev model for one step towards a goal, and take the step if it is safe",
       .details = "The step is taken only with --act, and only if its gate is execute.",
       .parameters = acting});
  add_goal_command(
      table, false,
      {.name = "run",
       .tool = "run",
       .summary = "Take the Jev model's safe steps until a goal is reached",
       .details =
           "The run keeps to its first window and that window's dialogs. It stops at any gate "
           "other than execute, and after three steps in a row that changed nothing. With --act, "
           "the exit code is 0 only if the goal is reached or the window has closed.",
       .parameters =
           acting +
           Parameters{whole_number("max_steps", "Most steps to take, up to 20 (default 10)", 1, 20),
                      time_limit}});
}

}  // namespace deskhand
