#include "frontends/daemon/commands.hpp"

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/launch.hpp"
#include "engine/policy/user_files.hpp"
#include "frontends/daemon/client.hpp"
#include "frontends/daemon/server.hpp"
#include "os/files.hpp"
#include "os/own_program.hpp"

namespace deskhand {
namespace {

struct DaemonStatus {
  /// The greeting is absent if no daemon is running.
  std::optional<Greeting> greeting;
  bool is_own_build = false;
  /// This command has stopped a daemon.
  bool stopped = false;
};

std::string as_text(const DaemonStatus& status) {
  if (!status.greeting) return status.stopped ? "stopped\n" : "not running\n";
  const Greeting& greeting = *status.greeting;
  return formatted("running: pid {}, version {}, {} commands served{}{}\n", greeting.pid,
                   quote_if_needed(greeting.version), greeting.commands,
                   greeting.keeps_awake ? ", keeping the screen awake" : "",
                   status.is_own_build
                       ? ""
                       : "; it is another build, which commands pass by until `daemon start`");
}

void write_json(const DaemonStatus& status, Json& json) {
  json = {{"running", status.greeting.has_value()}, {"stopped", status.stopped}};
  if (!status.greeting) return;
  const Greeting& greeting = *status.greeting;
  json.update({{"pid", greeting.pid},
               {"version", greeting.version},
               {"same_build", status.is_own_build},
               {"commands", greeting.commands},
               {"awake", greeting.keeps_awake}});
}

std::string daemon_file(const Context& context, std::string_view ending) {
  return path_in(state_folder(context, "daemon"),
                 formatted("{}.{}", security_context_id(), ending));
}

/// Takes the lock that a daemon holds for as long as it runs. Returns null if the lock stays taken.
std::unique_ptr<FileLock> daemon_lock(const Context& context, Deadline deadline) {
  return lock_file(daemon_file(context, "lock"), deadline);
}

Error silent_daemon(const Context& context) {
  return {
      Code::Unresponsive,
      formatted("the daemon, pid {}, is not responding",
                quote_if_needed(read_file(daemon_file(context, "pid"), 32).value_or("unknown"))),
      "commands run without it meanwhile; end that process to be rid of it"};
}

/// Connects to the daemon, and waits for a daemon that is starting or stopping. Returns nothing if
/// no daemon is running.
std::optional<DaemonLink> find_daemon(const Session& session) {
  const Deadline patience = session.deadline.within(Duration{15'000});
  for (; !patience.passed(); patience.sleep(Duration{10})) {
    if (std::optional<DaemonLink> link = link_to_daemon(session.context, patience.remaining()))
      return link;
    if (daemon_lock(session.context, Deadline(Duration{0}))) return std::nullopt;
  }
  throw silent_daemon(session.context);
}

Result status_of(const std::optional<DaemonLink>& link) {
  return Result::of(link ? DaemonStatus{link->greeting, link->is_own_build()} : DaemonStatus{});
}

void stop_daemon(const Session& session, const DaemonLink& link) {
  link.wire->send(wire_message("stop"));
  if (!daemon_lock(session.context, session.deadline))
    throw silent_daemon(session.context).after_delivery();
}

Result serve_here(const Invocation& invocation) {
  const Context& context = invocation.session.context;
  // A command that looks for a daemon holds the lock briefly, so wait a moment for it.
  const std::unique_ptr<FileLock> lock = daemon_lock(context, Deadline(Duration{1000}));
  if (!lock) throw Error(Code::Failed, "a daemon is running already", "`daemon stop` ends it");
  replace_file(daemon_file(context, "pid"), std::to_string(context.caller_pid),
               Durability::SurvivesKill);
  serve_as_daemon(invocation.table, context);
  return Result::of(DaemonStatus{.stopped = true});
}

Result start_daemon(Invocation& invocation) {
  const Session& session = invocation.session;
  // Only one start may run at a time. Otherwise a second daemon would wait for the lock, and take
  // over when the first daemon stops.
  const std::unique_ptr<FileLock> start_lock =
      lock_file(daemon_file(session.context, "start"), session.deadline);
  if (const std::optional<DaemonLink> running = find_daemon(session)) {
    if (running->is_own_build()) return status_of(running);
    stop_daemon(session, *running);
  }
  const std::string log = scratch_path(session.context, "logs", ".log");
  start_own_program(session.context, {"daemon", "start", "--foreground"}, log);
  for (;; session.deadline.sleep(Duration{5})) {
    if (const std::optional<DaemonLink> link =
            link_to_daemon(session.context, session.deadline.remaining()))
      return status_of(link);
    const std::string words = log_tail(session.context, log);
    if (!words.empty() || session.deadline.passed())
      throw Error(Code::Failed, "the daemon did not start" + words,
                  "commands run without it all the same");
  }
}

Result end_daemon(Invocation& invocation) {
  const std::optional<DaemonLink> link = find_daemon(invocation.session);
  if (link) stop_daemon(invocation.session, *link);
  return Result::of(DaemonStatus{.stopped = link.has_value()});
}

}  // namespace

void add_daemon_commands(Table& table) {
  table.add(
      {.name = "daemon start",
       .group = Group::System,
       .traced = false,
       .returns = "DaemonStatus",
       .summary = "Start the daemon, which keeps the screen awake and hears notifications",
       .details =
           "Commands then run in the daemon, each with the settings and the folder of its own "
           "caller. No command needs the daemon. A running daemon of another build is replaced.",
       .parameters = {flag("foreground", "Run the daemon in this process, for a service manager")},
       .prepare = [](const Arguments& arguments, const Table&) -> Task {
         return arguments.flag("foreground") ? Task(serve_here) : Task(start_daemon);
       }});
  table.add({.name = "daemon status",
             .alias = "daemon",
             .group = Group::System,
             .read_only = true,
             .traced = false,
             .returns = "DaemonStatus",
             .summary = "Say whether the daemon is running",
             .prepare = [](const Arguments&, const Table&) {
               return [](Invocation& invocation) {
                 return status_of(find_daemon(invocation.session));
               };
             }});
  table.add({.name = "daemon stop",
             .group = Group::System,
             .traced = false,
             .returns = "DaemonStatus",
             .summary = "End the daemon",
             .details = "Running commands get five seconds to finish, and are then cancelled.",
             .prepare = [](const Arguments&, const Table&) { return end_daemon; }});
}

}  // namespace deskhand
