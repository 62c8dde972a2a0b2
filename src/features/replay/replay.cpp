#include "features/replay/replay.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/text_source.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/capture/capture.hpp"
#include "engine/desktop/launch.hpp"
#include "engine/desktop/program_monitor.hpp"
#include "engine/resolve/window_choice.hpp"
#include "features/replay/instances.hpp"
#include "features/replay/private_texts.hpp"
#include "features/replay/report.hpp"
#include "model/candidates.hpp"
#include "model/secrets.hpp"
#include "os/console.hpp"

namespace deskhand {
namespace {

/// The time for each look at the desktop that is no line of the script.
constexpr Duration look_time{10'000};

/// If several windows match the line, changes the call to use the window that the script launched.
/// Returns whether the call was changed.
bool prefer_launched(Call& call, const Error& error, const Table& table,
                     const LaunchedInstances& launched) {
  std::vector<Window> own = candidates_of(error).windows;
  std::erase_if(own, [&](const Window& window) { return !launched.was_returned(window); });
  if (own.size() != 1 || !call.arguments.has("window") ||
      call.arguments.text("window") == own.front().ref.text())
    return false;
  Arguments arguments = call.arguments;
  arguments.set(window_parameter(), own.front().ref.text());
  call = prepare_call(table, *call.command, arguments);
  return true;
}

/// Runs the call. Until `patience` ends, repeats it after each failure that sent nothing and may be
/// temporary.
Result run_with_retries(Call& call, Invocation& invocation, Duration patience,
                        const LaunchedInstances& launched) {
  const Flags<Code> temporary_codes{Code::NoWindow, Code::NotFound,     Code::Disabled,
                                    Code::Blocked,  Code::Unresponsive, Code::StaleRef};
  Session& session = invocation.session;
  for (const Deadline end(patience, session.context.cancelled);; end.sleep(session.timing.poll)) {
    session.deadline = Deadline(look_time, session.context.cancelled);
    if (std::optional<Error> crash = session.monitor->crash()) return failure(*std::move(crash));
    Result result = run_call(call, {session, invocation.table, Report::Quiet});
    const auto* error = result.as<Error>();
    if (error != nullptr && error->code == Code::Ambiguous &&
        prefer_launched(call, *error, invocation.table, launched))
      continue;
    if (error == nullptr || !error->retry_safe || !temporary_codes.has(error->code) ||
        !call.command->retried_by_replay || end.passed() || end.cancelled())
      return result;
  }
}

std::string expected_of(const Context& context, const Call& call, const PrivateTexts& passwords) {
  const Arguments& arguments = call.arguments;
  const auto shown = [&](const char* name) {
    return quote(
        elide_middle(passwords.masked(masked(context, arguments.text(name).value_or(""))), 120));
  };
  const std::string place = arguments.has("window") ? " in " + shown("window") : "";
  if (call.command->subject != Subject::Condition)
    return arguments.has("target")
               ? formatted("one usable {}{} to {}", shown("target"), place, call.command->name)
               : formatted("{} to succeed{}", call.command->name, place);
  const std::string_view absence = arguments.flag("gone") ? "no " : "";
  if (arguments.has("value"))
    return formatted("{}{} to hold {}", shown("target"), place, shown("value"));
  if (arguments.has("state"))
    return formatted("{}{} to be {}", shown(arguments.has("target") ? "target" : "text"), place,
                     shown("state"));
  if (arguments.has("target") || arguments.has("text"))
    return formatted("{}{}{}", absence, shown(arguments.has("target") ? "target" : "text"), place);
  return arguments.has("window") ? formatted("{}window {}", absence, shown("window"))
                                 : "the wait to end";
}

/// Returns the window's elements whose names are most similar to `wanted`.
std::vector<Element> most_similar_elements(Session& session, const Window& window,
                                           const std::string& wanted) {
  constexpr std::size_t max_shown = 5;
  std::vector<Element> elements = take_snapshot(session, {.window = window.ref}).elements;
  std::erase_if(elements, [](const Element& element) { return element.name.empty(); });
  const std::string folded = fold_case(elide_middle(wanted, 100));
  std::ranges::stable_sort(elements, {}, [&](const Element& element) {
    return edit_distance(fold_case(elide_middle(element.name, 100)), folded);
  });
  elements.resize(std::min(elements.size(), max_shown));
  return elements;
}

ReplayFailure diagnose_failure(Session& session, const Call& call, const Result& result,
                               const PrivateTexts& passwords) {
  ReplayFailure failure{expected_of(session.context, call, passwords),
                        result.as<Error>() != nullptr
                            ? *result.as<Error>()
                            : Error(Code::Failed, std::string(trim(result.text())))};
  Error& error = failure.error;
  const auto attempt = [&](const std::function<void()>& look) {
    session.deadline = Deadline(look_time, session.context.cancelled);
    try {
      look();
    } catch (const Error& obstacle) {
      if (obstacle.code != Code::NoWindow)
        session.notes.push_back(formatted("while looking at the failure: {}", obstacle.what()));
    }
  };
  std::optional<Window> window;
  attempt([&] { window = choose_window(session, window_in(call.arguments)).window; });
  const std::optional<std::string> wanted =
      call.arguments.text(call.arguments.has("target") ? "target" : "text");
  if (candidates_of(error).empty()) {
    attempt([&] {
      if (!window) error = with_candidates(error, session.windows());
      if (window && wanted &&
          (call.arguments.has("target") || call.command->subject == Subject::Condition))
        error = with_candidates(error, most_similar_elements(session, *window, *wanted));
    });
  }
  bool shows_password = false;
  attempt([&] {
    shows_password =
        window && !passwords.empty() && passwords.are_shown_in(session.read(*window).tree());
  });
  if (shows_password) {
    session.notes.emplace_back("there is no screenshot, because the window may show a password");
    return failure;
  }
  // A picture of the whole screen also shows a dialog that is in the way. An allowlist permits only
  // the window.
  const bool is_narrow = window && session.policy.allowlist;
  attempt([&] {
    failure.screenshot =
        capture(session, {.framing = {.window = is_narrow ? std::optional<WindowTarget>(window->ref)
                                                          : std::nullopt}})
            .path;
  });
  return failure;
}

/// Progress is shown before the step runs, when any text that it enters may be a password.
std::string progress_line(const Invocation& invocation, const ScriptStep& step,
                          PrivateTexts passwords) {
  passwords.add_unproven(step, nullptr);
  const std::string line = passwords.masked_line(step, invocation.table);
  return escape_controls(elide_middle(masked(invocation.session.context, line), 200));
}

bool used_real_input(const Result& result) {
  const std::string via = result.json().value("via", "");
  return via == name_of(Via::Keyboard) || via == name_of(Via::Pointer);
}

Result replay_script(Invocation& invocation, const Arguments& arguments,
                     const Environment& variables) {
  Session& session = invocation.session;
  const Duration patience = seconds(arguments, "timeout").value_or(Duration{10'000});
  ReplayReport report{arguments.text("script").value_or("")};
  report.steps = parse_script(read_text_source(report.script, session.context), invocation.table,
                              session.context, variables, patience);
  for (const ScriptStep& step : report.steps) {
    if (step.has_typographic_quote)
      session.notes.push_back(
          formatted("line {} has typographic quotation marks, which count as a part of the text; "
                    "to quote a text, use straight marks",
                    step.number));
  }
  const std::string junit =
      arguments.has("junit") ? path_to_write(session.context, arguments.text("junit").value_or(""))
                             : "";
  if (!junit.empty()) require_savable(junit, existing_in(arguments));
  LaunchedInstances launched(session);
  PrivateTexts passwords;
  // JUnit files are often published, so they also leave out what only may be a password.
  PrivateTexts unproven;
  for (ScriptStep& step : report.steps) {
    if (!arguments.flag("quiet"))
      write_to(Stream::Errors,
               formatted("[{}/{}] {}\n", report.times.size() + 1, report.steps.size(),
                         progress_line(invocation, step, passwords)));
    const Clock::time_point start = Clock::now();
    launched.begin_line(window_in(step.call.arguments), step.call.command->takes("program"));
    const Result result = run_with_retries(step.call, invocation, patience, launched);
    if (const auto* started = result.as<Launched>()) launched.add(*started);
    passwords.add_passwords(step, result);
    unproven.add_unproven(step, &result);
    report.times.push_back(time_since(start));
    report.output_bytes += result.text().size() + result.notes_text().size();
    if (used_real_input(result)) ++report.real_input_steps;
    if (result.exit_code == 0) continue;
    report.failure = diagnose_failure(session, step.call, result, passwords);
    break;
  }
  for (std::size_t index = report.times.size(); index < report.steps.size(); ++index)
    unproven.add_unproven(report.steps[index], nullptr);
  // The report has the last word, also on a program that has crashed.
  session.monitor->forget_programs();
  passwords.mask(report, invocation.table);
  const auto without_secrets = [&](ReplayReport shown) {
    for (ScriptStep& step : shown.steps) step.line = masked(session.context, step.line);
    return shown;
  };
  if (!junit.empty()) {
    ReplayReport published = report;
    unproven.mask(published, invocation.table);
    save_file(junit, junit_of(without_secrets(published)), existing_in(arguments));
  }
  report = without_secrets(report);
  Result result = Result::of(report);
  result.exit_code = report.failure ? 1 : 0;
  return result;
}

}  // namespace

void add_replay_command(Table& table) {
  Parameter quiet = flag("quiet", "Show no progress");
  quiet.short_name = 'q';
  table.add(
      {.name = "replay",
       .group = Group::System,
       .read_only = true,
       .traced = false,
       .returns = "ReplayReport",
       .summary = "Run a script, and check its expectations",
       .details =
           "The whole script is checked first. Each line waits for its window and its control. The "
           "script stops at the first failure, and a picture of the screen is then taken.",
       .parameters = {{.name = "script",
                       .help = "The script file; - is standard input",
                       .usage = Usage::Required},
                      {.name = "set",
                       .type = ValueType::TextList,
                       .help = "The value of a ${NAME}, as NAME=VALUE",
                       .placeholder = "N=V"},
                      {.name = "junit",
                       .help = "Write a JUnit XML report to this file",
                       .placeholder = "FILE"},
                      overwrite_parameter(),
                      quiet,
                      timeout_parameter("Seconds that each line may wait (default 10)"),
                      headless_parameter()},
       .prepare = [](const Arguments& arguments, const Table&) {
         return [arguments, variables = variables_in(arguments, "set")](Invocation& invocation) {
           return replay_script(invocation, arguments, variables);
         };
       }});
}

}  // namespace deskhand
