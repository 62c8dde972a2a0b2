#include "commands/table/command.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/program_monitor.hpp"

namespace deskhand {
namespace {

constexpr Duration usual_deadline{30'000};

InputPolicy policy_for(const Arguments& arguments, InputPolicy inherited) {
  // If a batch is headless, each of its steps is headless too, even a step that asks for --headed.
  if (arguments.flag("headless") || inherited == InputPolicy::Headless)
    return InputPolicy::Headless;
  return arguments.flag("headed") ? InputPolicy::Headed : inherited;
}

const Command* command_named(const Table& table, std::string_view name) {
  const std::string wanted = lower_case(name);
  const auto found = std::ranges::find_if(table.commands, [&](const Command& command) {
    return !wanted.empty() && (command.name == wanted || command.alias == wanted);
  });
  return found == table.commands.end() ? nullptr : &*found;
}

/// Suggests real input, or another way if the failed call already used real input.
void complete_hint(Error& error, InputPolicy policy) {
  const std::string advice = policy == InputPolicy::Headed
                                 ? "reach the control with `key` (Tab, then the arrow keys)"
                                 : "add --headed to use the real pointer and keyboard";
  // The failure of a goal's step passes through here twice, and needs the advice only once.
  if (!error.hint.ends_with(advice)) error.hint += (error.hint.empty() ? "" : ", or ") + advice;
}

/// Runs the call's task. If a program that the task uses ends meanwhile, the result says so.
Result run_monitored(const Call& call, Invocation& invocation) {
  ProgramMonitor monitor(invocation.session);
  std::optional<Result> result;
  try {
    result = call.task(invocation);
  } catch (const Error& error) {
    if (std::optional<Error> cause = monitor.cause_of(error)) {
      cause->retry_safe = cause->retry_safe && error.retry_safe;
      throw *std::move(cause);
    }
    monitor.note_bad_ends();
    throw;
  }
  // A batch or a script that has failed reports the crash in the step that met it.
  if (result->exit_code == 0) monitor.throw_if_crashed();
  monitor.note_bad_ends();
  return *std::move(result);
}

}  // namespace

void Invocation::allow(Duration time) {
  if (!has_own_deadline)
    session.deadline = Deadline(std::min(session.deadline.remaining() + time, time_left),
                                session.context.cancelled);
}

const Parameter* Command::find_parameter(std::string_view parameter_name) const {
  const auto found = std::ranges::find(parameters, parameter_name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

std::string action_of(const Command& command) {
  std::string action(command.name);
  const std::size_t space = action.find(' ');
  if (space == std::string::npos) return action;
  return action.starts_with(command.tool) ? action.substr(space + 1)
                                          : action.replace(space, 1, "_");
}

bool Table::has(std::string_view name) const { return command_named(*this, name) != nullptr; }

std::vector<const Command*> Table::meant_by(std::string_view word) const {
  const std::string wanted = lower_case(word);
  std::vector<const Command*> meant;
  for (const Command& command : commands) {
    if (!wanted.empty() && std::ranges::count(split(command.mistaken_names, ' '), wanted) > 0)
      meant.push_back(&command);
  }
  return meant;
}

void Table::add(Command command) {
  const Parameter deadline = hidden_from_mcp(deadline_parameter());
  if (!command.takes(deadline.name)) command.parameters.push_back(deadline);
  commands.push_back(std::move(command));
}

const Command& Table::find(std::string_view name) const {
  if (const Command* command = command_named(*this, name)) return *command;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (!command.name.empty()) names.emplace_back(command.name);
  }
  std::vector<std::string> family;
  std::ranges::copy_if(names, std::back_inserter(family), [&](const std::string& other) {
    return other.starts_with(formatted("{} ", split(name, ' ').front()));
  });
  if (!family.empty()) {
    throw Error(Code::BadArgument,
                formatted("{} is not a whole command", quote(elide_middle(name, 40))),
                "write one of: " + join(family, ", "));
  }
  std::vector<std::string> advice;
  for (const Command* command : meant_by(name))
    advice.push_back(formatted("`{}`: {}.", command->name, command->summary));
  if (advice.empty()) {
    const std::optional<std::string> near = closest_word(name, names);
    advice.push_back(near ? formatted("did you mean `{}`?", *near)
                          : "`deskhand help` lists the commands");
  }
  throw Error(Code::BadArgument, formatted("{} is not a command", quote(elide_middle(name, 40))),
              join(advice, " "));
}

Call prepare_call(const Table& table, const Command& command, Arguments arguments) {
  arguments.require(command.parameters);
  if (arguments.flag("headed") && arguments.flag("headless")) {
    throw Error(Code::BadArgument, "headed and headless contradict each other", "give one of them");
  }
  Task task = command.prepare(arguments, table);
  return {&command, std::move(arguments), std::move(task)};
}

Result run_call(const Call& call, Invocation invocation) {
  Session& session = invocation.session;
  const InputPolicy inherited = session.context.input;
  std::vector<std::string> outer_notes = std::exchange(session.notes, {});
  session.context.input = policy_for(call.arguments, inherited);
  const Duration wait = seconds(call.arguments, "timeout").value_or(Duration{0});
  session.deadline =
      Deadline(std::min(seconds(call.arguments, "deadline").value_or(usual_deadline + wait),
                        invocation.time_left),
               session.context.cancelled);
  invocation.has_own_deadline = call.arguments.has("deadline");
  const std::size_t sent_before = session.sent_mark().count;
  std::unique_ptr<CallObserver> observer;
  Result result = [&] {
    try {
      if (invocation.table.observe_call != nullptr)
        observer = invocation.table.observe_call(call, invocation);
      if (!call.command->read_only)
        session.policy.require_writable(call.command->name.empty() ? call.command->tool
                                                                   : call.command->name);
      return run_monitored(call, invocation);
    } catch (Error& error) {
      if (session.sent_mark().count != sent_before) error.retry_safe = false;
      if (error.headed_may_help) complete_hint(error, session.context.input);
      return failure_from_current_exception();
    } catch (const std::exception&) {
      return failure_from_current_exception();
    }
  }();
  if (observer) observer->finish(result);
  // A command that polls can add the same note many times.
  for (std::string& note : std::exchange(session.notes, std::move(outer_notes))) {
    if (std::ranges::find(result.notes, note) == result.notes.end()) {
      result.notes.push_back(std::move(note));
    }
  }
  session.context.input = inherited;
  return result;
}

}  // namespace deskhand
