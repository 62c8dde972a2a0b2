// Declares `desktop`, which manages private desktops.
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/table/common_parameters.hpp"

namespace deskhand {
namespace {

std::string line_for(const PrivateDesktop& desktop) {
  if (!desktop.running) {
    return formatted("{0} has ended; `desktop stop {0}` clears it away\n", desktop.name);
  }
  return formatted("{} on display {}\n", desktop.name, variable(desktop.environment, "DISPLAY"));
}

Json desktop_json(const PrivateDesktop& desktop) {
  return {{"name", desktop.name},
          {"running", desktop.running},
          {"display", variable(desktop.environment, "DISPLAY")},
          {"environment", desktop.environment}};
}

struct Started {
  PrivateDesktop desktop;
};

std::string as_text(const Started& started) {
  return formatted("running: {}use it with --desktop {}, or export DESKHAND_DESKTOP={}\n",
                   line_for(started.desktop), started.desktop.name, started.desktop.name);
}

void write_json(const Started& started, Json& json) { json = desktop_json(started.desktop); }

struct Listing {
  std::vector<PrivateDesktop> desktops;
};

std::string as_text(const Listing& listing) {
  std::string text;
  for (const PrivateDesktop& desktop : listing.desktops) text += line_for(desktop);
  return text.empty() ? "no private desktops\n" : text;
}

void write_json(const Listing& listing, Json& json) {
  Json& desktops = json["desktops"] = Json::array();
  for (const PrivateDesktop& desktop : listing.desktops) desktops.push_back(desktop_json(desktop));
}

struct Stopped {
  std::string name;
  bool was_there = false;
};

std::string as_text(const Stopped& stopped) {
  return stopped.was_there ? formatted("stopped {}\n", stopped.name)
                           : formatted("{} was not running\n", stopped.name);
}

void write_json(const Stopped& stopped, Json& json) {
  json["name"] = stopped.name;
  json["stopped"] = stopped.was_there;
}

struct Watched {
  std::string name;
  DesktopWatch watch;
};

std::string as_text(const Watched& watched) {
  const DesktopWatch& watch = watched.watch;
  if (watch.viewer) return formatted("a viewer (pid {}) shows {}\n", *watch.viewer, watched.name);
  return formatted(
      "{0} is served over VNC at {1}\nno viewer was opened, because {2}\nfrom another machine: ssh "
      "-L \"$HOME/deskhand.vnc\":{1} HOST, and then vncviewer \"$HOME/deskhand.vnc\"\n",
      watched.name, watch.socket, watch.obstacle);
}

void write_json(const Watched& watched, Json& json) {
  json["name"] = watched.name;
  json["socket"] = watched.watch.socket;
  if (watched.watch.viewer) json["viewer_pid"] = *watched.watch.viewer;
}

struct Ran {
  int exit_code = 0;
};

std::string as_text(Ran /*ran*/) { return {}; }

void write_json(Ran ran, Json& json) { json["exit_code"] = ran.exit_code; }

Result run_there(const Session& session, const std::string& name, ScreenSize size,
                 const std::vector<std::string>& command) {
  Context context = session.context;
  std::unique_ptr<TemporaryDesktop> temporary;
  if (name.empty()) temporary = start_temporary_desktop(context, size, session.deadline);
  context.desktop = temporary ? temporary->name() : name;
  const int exit_code = run_on_desktop(context, command);
  Result result = Result::of(Ran{exit_code});
  result.exit_code = exit_code;
  return result;
}

Task prepare_desktop(const Arguments& arguments, const Table& /*table*/) {
  const std::string action = arguments.text("action").value_or("");
  const std::vector<std::string> command = arguments.list("command");
  if ((action == "run") == command.empty()) {
    throw Error(Code::BadArgument,
                command.empty() ? "there is no command to run"
                                : formatted("desktop {} takes no command", action),
                "write `desktop run [NAME] -- COMMAND...`");
  }
  if (arguments.flag("view_only") && action != "watch")
    throw Error(Code::BadArgument, "--view-only is for `desktop watch`", "leave the flag out");
  return [action, command, is_view_only = arguments.flag("view_only"),
          given = arguments.text("name"), size = size_in(arguments)](Invocation& invocation) {
    const Session& session = invocation.session;
    const Context& context = session.context;
    if (action == "list") return Result::of(Listing{list_desktops(context)});
    if (action != "start") session.policy.require_no_allowlist("desktop " + action);
    if (action == "run") return run_there(session, given.value_or(context.desktop), size, command);
    const std::string name = given.value_or(context.desktop.empty() ? "default" : context.desktop);
    if (action == "watch")
      return Result::of(
          Watched{name, watch_desktop(context, name, is_view_only, session.deadline)});
    if (action == "stop")
      return Result::of(Stopped{name, stop_desktop(context, name, session.deadline)});
    return Result::of(Started{start_desktop(context, name, size, session.deadline)});
  };
}

}  // namespace

void add_desktop_command(Table& table) {
  table.add(
      {.name = "desktop",
       .group = Group::System,
       .traced = false,
       .returns = "DesktopReply",
       .summary = "Start, stop, list or watch private desktops, or run a command on one (Linux)",
       .details = "A private desktop has its own screen, buses and window manager. It needs no "
                  "root, and is closed to other users. `stop` ends every program on the desktop. "
                  "`run` without a name makes a desktop for the command and stops it afterwards, "
                  "and exits with the command's exit code. `watch` opens a TigerVNC viewer, in "
                  "which you can see the desktop and use its keyboard and pointer.",
       .parameters = {{.name = "action",
                       .help = "What to do",
                       .usage = Usage::Required,
                       .choices = {"start", "stop", "list", "run", "watch"}},
                      {.name = "name",
                       .help = "The desktop's name (default: default)",
                       .usage = Usage::Optional},
                      {.name = "command",
                       .type = ValueType::TextList,
                       .help = "The command that `run` starts, after --",
                       .usage = Usage::Optional},
                      size_parameter(),
                      flag("view_only", "For watch: do not pass on your keyboard and pointer")},
       .prepare = prepare_desktop});
}

}  // namespace deskhand
