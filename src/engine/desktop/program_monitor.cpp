#include "engine/desktop/program_monitor.hpp"

#include <algorithm>
#include <utility>

#include "base/flags.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

bool has_any_tree(Session& session, const ProcessId& process) {
  return std::ranges::any_of(session.windows({.process = process}), [](const Window& window) {
    return !window.native_id.key.empty() || window.unresponsive;
  });
}

/// Returns the error of a listing if the desktop itself has ended.
std::optional<Error> end_of_desktop(Session& session, const ProcessId& process) {
  try {
    session.platform().windows().list({.process = process, .patience = session.timing.bystander},
                                      session.deadline);
  } catch (const Error& error) {
    if (error.code == Code::NoDesktop) return error;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ProcessEnd> ProgramMonitor::Program::end() const {
  return exit_watch ? exit_watch->end() : std::nullopt;
}

std::string ProgramMonitor::Program::describe(const ProcessEnd& how) const {
  const std::string who = formatted("the program {}(pid {})",
                                    name.empty() ? "" : quote_if_needed(name) + " ", process.pid);
  if (how.crash == "SIGKILL" || how.crash == "SIGTERM")
    return formatted("{} has ended: it was killed by {}", who, how.crash);
  if (!how.crash.empty()) return formatted("{} has ended: it crashed with {}", who, how.crash);
  if (how.exit_code.value_or(0) == 0) return who + " has ended";
  return formatted("{} has ended with exit code {}", who, *how.exit_code);
}

ProgramMonitor::ProgramMonitor(Session& session)
    : session_(session),
      outer_(std::exchange(session.monitor, this)),
      sent_before_(session.sent_mark().count) {}

ProgramMonitor::~ProgramMonitor() { session_.monitor = outer_; }

ProgramMonitor::Program& ProgramMonitor::entry_for(const Window& window) {
  const auto known = std::ranges::find(programs_, window.process, &Program::process);
  if (known != programs_.end()) return *known;
  // Without a start time, the pid may belong to another machine or a sandbox.
  return programs_.emplace_back(
      Program{.process = window.process,
              .name = window.process_name,
              .exit_watch = window.process.start == 0
                                ? nullptr
                                : session_.platform().processes().watch_exit(window.process)});
}

void ProgramMonitor::follow(const Window& window) { entry_for(window).is_followed = true; }

void ProgramMonitor::watch(const Window& window) { entry_for(window); }

void ProgramMonitor::learn_names(const std::vector<Window>& listed) {
  for (Program& program : programs_) {
    const auto window = std::ranges::find(listed, program.process, &Window::process);
    if (program.name.empty() && window != listed.end()) program.name = window->process_name;
  }
}

void ProgramMonitor::expect_end(const ProcessId& process) {
  entry_for({.process = process}).is_end_expected = true;
  if (outer_ != nullptr) outer_->expect_end(process);
}

void ProgramMonitor::check_read(const Window& window, Tree& tree) {
  const Program& program = entry_for(window);
  const bool must_fail = program.is_followed && !has_sent();
  if (const std::optional<ProcessEnd> end = program.end()) {
    if (must_fail) throw end_error(Code::StaleRef, program, *end);
    tree = {};
    return;
  }
  // A program that ends by itself closes its windows some time before its process ends.
  if (!must_fail || !tree.nodes.empty() || window.native_id.key.empty() ||
      has_any_tree(session_, window.process))
    return;
  throw Error(
      Code::StaleRef,
      formatted("{} has closed: its program is ending, or has no window left", short_label(window)),
      "see what is open with `windows`");
}

Error ProgramMonitor::end_error(Code code, const Program& program, const ProcessEnd& how) const {
  Error error(
      code,
      formatted("{}{}", has_sent() ? "a request was sent, and then " : "", program.describe(how)),
      "`launch` it again, and check what it had saved");
  error.retry_safe = !has_sent();
  return error;
}

std::optional<Error> ProgramMonitor::crash() {
  for (const ProgramMonitor* monitor = this; monitor != nullptr; monitor = monitor->outer_) {
    for (const Program& program : monitor->programs_) {
      if (!program.is_followed || program.is_end_expected) continue;
      const std::optional<ProcessEnd> end = program.end();
      if (!end || end->crash.empty()) continue;
      // Some toolkits abort when they lose their display.
      return end_of_desktop(session_, program.process)
          .value_or(end_error(Code::Failed, program, *end));
    }
  }
  return std::nullopt;
}

void ProgramMonitor::throw_if_crashed() {
  if (std::optional<Error> error = crash()) throw *std::move(error);
}

void ProgramMonitor::await_endings() {
  const Deadline patience = session_.deadline.within(session_.timing.max_settle_time);
  for (const Program& program : programs_) {
    if (!program.is_followed || !program.exit_watch || program.end() ||
        !session_.platform()
             .windows()
             .list({.process = program.process, .patience = session_.timing.bystander},
                   session_.deadline)
             .empty())
      continue;
    while (!program.end() && !patience.passed()) patience.sleep(session_.timing.quiet);
  }
}

std::optional<Error> ProgramMonitor::cause_of(const Error& failure) {
  constexpr Flags<Code> unrelated_codes{Code::BadArgument, Code::MissingRef, Code::NoDesktop,
                                        Code::PolicyDenied, Code::Internal};
  if (unrelated_codes.has(failure.code) || session_.deadline.cancelled()) return std::nullopt;
  if (std::optional<Error> error = crash()) {
    if (failure.code == Code::StaleRef && error->code == Code::Failed && !has_sent())
      error->code = Code::StaleRef;
    return error;
  }
  for (const Program& program : programs_) {
    const std::optional<ProcessEnd> end = program.end();
    if (!end || !program.is_followed || program.is_end_expected) continue;
    const Code code = failure.code == Code::StaleRef ? Code::StaleRef : Code::NoWindow;
    return end_of_desktop(session_, program.process).value_or(end_error(code, program, *end));
  }
  return std::nullopt;
}

void ProgramMonitor::note_bad_ends() {
  for (const Program& program : programs_) {
    const std::optional<ProcessEnd> end = program.end();
    if (!end || program.is_end_expected) continue;
    if (!end->crash.empty() || end->exit_code.value_or(0) != 0)
      session_.notes.push_back(program.describe(*end));
  }
}

void follow_program(Session& session, const Window& window) {
  if (session.monitor != nullptr) session.monitor->follow(window);
}

}  // namespace deskhand
