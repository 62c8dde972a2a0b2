// Declares `launch` and `quit`, which start and end programs.

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/launch.hpp"
#include "engine/desktop/programs.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr Duration wait_for_end{5000};

Task prepare_launch(const Arguments& arguments, PortLauncher launch_with_port) {
  ProgramRequest request{.launch = {.program = arguments.text("program").value_or(""),
                                    .arguments = arguments.list("args"),
                                    .log_path = arguments.text("log").value_or(""),
                                    .variables = variables_in(arguments, "env"),
                                    .folder = arguments.text("cwd").value_or("")},
                         .overwrite_log = arguments.flag("overwrite"),
                         .attach = arguments.flag("attach"),
                         .focus = arguments.flag("focus"),
                         .window_is_optional = arguments.flag("window_optional")};
  if (trim(request.launch.program).empty())
    throw Error(Code::BadArgument, "the program's name is blank");
  if (const std::optional<std::string> title = arguments.text("title"))
    request.window = TitleOrProgram{*title};
  request.timeout = seconds(arguments, "timeout").value_or(request.timeout);
  if (arguments.flag("cdp") || arguments.has("cdp_port")) {
    if (request.attach)
      throw Error(Code::BadArgument, "a running program cannot be given a debugging port",
                  "leave out --attach, or use `cdp-attach`");
    return [request, launch_with_port,
            port = arguments.integer("cdp_port").value_or(0)](Invocation& invocation) {
      return launch_with_port(invocation.session, request, port);
    };
  }
  return [request](Invocation& invocation) {
    return Result::of(launch_program(invocation.session, request));
  };
}

struct QuitReply {
  Quit quit;
};

std::string as_text(const QuitReply& reply) {
  const Quit& quit = reply.quit;
  const std::string line =
      formatted("{} {}, pid {}: {}\n", quit.forced ? "killed" : "asked to quit",
                quote_if_needed(quit.window.process_name), quit.window.process.pid,
                quit.ended ? "ended" : name_of(quit.effect));
  return quit.dialog ? line + as_text(*quit.dialog) : line;
}

void write_json(const QuitReply& reply, Json& json) {
  const Quit& quit = reply.quit;
  json = {{"action", "quit"},
          {"process", quit.window.process_name},
          {"pid", quit.window.process.pid},
          {"forced", quit.forced},
          {"ended", quit.ended},
          {"effect", name_of(quit.effect)}};
  if (quit.dialog) write_json(*quit.dialog, json);
}

Task prepare_quit(const Arguments& arguments, const Table& /*table*/) {
  return [window = *window_in(arguments), force = arguments.flag("force"),
          timeout = seconds(arguments, "timeout").value_or(wait_for_end)](Invocation& invocation) {
    return Result::of(QuitReply{quit_program(invocation.session, window, force, timeout)});
  };
}

}  // namespace

void add_launch_commands(Table& table, PortLauncher launch_with_port) {
  table.add(
      {.name = "launch",
       .group = Group::Programs,
       .tool = "launch",
       .runs_in_daemon = true,
       .retried_by_replay = false,
       .is_core = true,
       .returns = "Launched",
       .mistaken_names = "open start exec",
       .summary = "Start a program with accessibility on, and return its window",
       .details = "No shell is involved. Put `--` before arguments that begin with a hyphen. The "
                  "program's output goes to a log file. Without --log, the file is in the state "
                  "folder, which keeps the 50 newest logs. If the program hands over to another "
                  "process, the window of that process is returned. `apps --installed` lists the "
                  "applications of the system's menu.",
       .parameters =
           {{.name = "program",
             .help =
                 "A program's name or path, an application's menu name or id, a document or a URI",
             .usage = Usage::Required,
             .tracing = Tracing::Recorded},
            {.name = "args",
             .type = ValueType::TextList,
             .help = "The program's arguments",
             .usage = Usage::Optional,
             .tracing = Tracing::Recorded},
            {.name = "env",
             .type = ValueType::TextList,
             .help = "Environment variables, as NAME=VALUE",
             .placeholder = "N=V",
             .tracing = Tracing::Recorded,
             .mcp = McpListing::OutsideCore},
            {.name = "cwd",
             .help = "The program's working folder",
             .placeholder = "FOLDER",
             .tracing = Tracing::Recorded,
             .mcp = McpListing::OutsideCore},
            {.name = "log",
             .help = "The file to which the program's output is added",
             .placeholder = "FILE",
             .tracing = Tracing::Recorded,
             .exported = false,
             .mcp = McpListing::OutsideCore},
            {.name = "overwrite",
             .type = ValueType::Flag,
             .help = "Empty the log file first",
             .exported = false,
             .mcp = McpListing::OutsideCore},
            flag("attach", "If the program is running, return its window"),
            {.name = "title",
             .help = "Wait for a window with this text in its title or program name",
             .placeholder = "TEXT",
             .tracing = Tracing::Recorded},
            outside_core(flag("focus", "Bring the window to the front")),
            hidden_from_mcp(
                flag("window_optional", "Succeed even if the program opens no window, or ends")),
            outside_core(flag("cdp", "Open a DevTools port (Chromium and Electron)")),
            hidden_from_mcp(
                whole_number("cdp_port", "The DevTools port; 0 picks a free port", 0, 65'535)),
            timeout_parameter("Seconds to wait for a window (default 20); 0 does not wait")},
       .prepare = [launch_with_port](const Arguments& arguments, const Table& /*table*/) {
         return prepare_launch(arguments, launch_with_port);
       }});
  table.add({.name = "quit",
             .group = Group::Programs,
             .tool = "window",
             .runs_in_daemon = true,
             .subject = Subject::Window,
             .is_core = true,
             .returns = "Quit",
             .mistaken_names = "close kill exit",
             .summary = "End the program that owns a window",
             .details = "The program's main windows are asked to close. If the program first asks "
                        "a question, the reply lists the dialog's controls.",
             .parameters = {window_parameter(Usage::Required),
                            flag("force", "Kill the program; unsaved work is lost"),
                            hidden_from_mcp(timeout_parameter(
                                "Seconds to wait for the program to end (default 5)"))},
             .prepare = prepare_quit});
}

}  // namespace deskhand
