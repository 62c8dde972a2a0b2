// Declares windeskctl's commands, which are also its MCP tools.
#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/parsing/input_steps.hpp"
#include "commands/table/version.hpp"
#include "compat/dialects.hpp"
#include "compat/windeskctl/input.hpp"
#include "engine/desktop/arranging.hpp"
#include "engine/policy/user_files.hpp"
#include "engine/resolve/window_choice.hpp"
#include "os/files.hpp"
#include "platform/screen.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

std::string capitalised(std::string_view word) {
  std::string text(word);
  text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

Json hwnd_json(const Window& window) {
  return {
      {"hwnd", window.window_handle},
      {"title", window.title},
      {"processName", bare_name(window)},
      {"processId", window.process.pid},
      {"rect", frame_rect(formatted("win:{}", window.window_handle), window.rect.value_or(Rect{}))},
      {"state", capitalised(name_of(window.state))},
      {"isForeground", window.focused}};
}

std::string hwnd_line(const Window& window) {
  return formatted("win:{}  {}", window.window_handle, to_string(window.rect.value_or(Rect{})));
}

bool is_of_process(const Window& window, const std::string& name) {
  return lower_case(name) == lower_case(bare_name(window)) ||
         lower_case(name) == lower_case(window.process_name);
}

std::vector<Window> windows_with_hwnd(Session& session) {
  std::vector<Window> windows = session.windows();
  std::erase_if(windows, [](const Window& window) {
    return window.window_handle == 0 || window.kind == WindowKind::Popup;
  });
  return windows;
}

Result list_hwnds(WindeskctlFrames& /*frames*/, Invocation& invocation,
                  const Arguments& arguments) {
  DialectReply reply{.json = {{"windows", Json::array()}}};
  const bool skips_minimized = arguments.has("minimized") && !arguments.flag("minimized");
  for (const Window& window : windows_with_hwnd(invocation.session)) {
    if (window.title.empty() || (skips_minimized && window.state == WindowState::Minimized) ||
        !contains_ignoring_case(window.title, arguments.text("title").value_or("")) ||
        !is_of_process(window, arguments.text("process").value_or(window.process_name)))
      continue;
    reply.json["windows"].push_back(hwnd_json(window));
    const Rect rect = window.rect.value_or(Rect{});
    reply.text += formatted("{} win:{:<8}  {:>6},{:<6} {:>5}x{:<5} {:<9} {:<20} {}\n",
                            window.focused ? '*' : ' ', window.window_handle, rect.x, rect.y,
                            rect.width, rect.height, capitalised(name_of(window.state)),
                            escaped(bare_name(window)), escaped(window.title));
  }
  return Result::of(reply);
}

Result arrange_hwnd(WindeskctlFrames& /*frames*/, Invocation& invocation,
                    const Arguments& arguments) {
  const std::uint64_t hwnd = arguments.count("hwnd").value_or(0);
  const std::string action = arguments.text("action").value_or("");
  Json parameters = {{"window", formatted("win:{}", hwnd)}};
  for (const char* name : {"x", "y", "width", "height"}) {
    if (arguments.has(name) && (action == "move" || action == "resize"))
      parameters[name] = arguments.integer(name).value_or(0);
  }
  try {
    run_own(invocation, "windows " + action, parameters);
  } catch (const Error& error) {
    // The original reports the real rectangle of a window that is already at its limit.
    if (error.hint != placement_is_limited) throw;
    invocation.session.notes.push_back("the window has not changed, because " + error.hint);
  }
  const Window window = choose_window(invocation.session, WindowHandle{hwnd}).window;
  return Result::of(
      DialectReply{formatted("{}  {}\n", hwnd_line(window), capitalised(name_of(window.state))),
                   {{"window", hwnd_json(window)}}});
}

Json launch_parameters(const Context& context, const Arguments& arguments) {
  const std::string path = arguments.text("path").value_or("");
  const bool has_folder = path.find_first_of("/\\") != std::string::npos;
  const std::string program = has_folder ? absolute_path(context, path) : path;
  Json parameters = {{"program", program},
                     {"args", arguments.list("arguments")},
                     {"env", arguments.list("env")},
                     {"window_optional", true},
                     {"timeout", arguments.number("wait_ms").value_or(60'000) / 1000}};
  if (is_absolute_and_local(program) || arguments.has("cwd"))
    parameters["cwd"] =
        arguments.text("cwd").value_or(program.substr(0, program.find_last_of("/\\") + 1));
  if (const std::optional<std::string> log = arguments.text("log"))
    parameters.update({{"log", *log}, {"overwrite", !arguments.flag("append")}});
  return parameters;
}

Result launch_hwnd(WindeskctlFrames& /*frames*/, Invocation& invocation,
                   const Arguments& arguments) {
  Session& session = invocation.session;
  const std::vector<Window> before = session.windows({.patience = session.timing.bystander});
  if (const std::optional<std::string> log = arguments.text("log"))
    make_folders_for(path_to_write(session.context, *log));
  const Launched launched =
      *run_own(invocation, "launch", launch_parameters(session.context, arguments)).as<Launched>();
  std::vector<Window> windows;
  if (launched.window) {
    run_own(invocation, "wait", {{"seconds", arguments.number("settle_ms").value_or(1000) / 1000}});
    const auto rank = [&](const Window& window) {
      return std::tuple(
          arguments.has("title") &&
              contains_ignoring_case(window.title, arguments.text("title").value_or("")),
          arguments.has("process") && is_of_process(window, arguments.text("process").value_or("")),
          window.ref == launched.window->ref);
    };
    windows = windows_with_hwnd(session);
    std::erase_if(windows, [&](const Window& window) {
      const bool is_new = std::ranges::find(before, window.ref, &Window::ref) == before.end();
      const bool is_its =
          is_new && (window.process.pid == launched.pid || std::get<1>(rank(window)));
      return window.ref != launched.window->ref && !is_its;
    });
    std::ranges::stable_sort(windows, std::greater{}, rank);
  }
  DialectReply reply{
      formatted("pid {}  {}\nlog {}\n", launched.pid,
                launched.exit_code ? formatted("exited {}", *launched.exit_code) : "running",
                escape_controls(launched.log)),
      {{"processId", launched.pid}, {"logPath", launched.log}}};
  if (launched.exit_code) reply.json["exitCode"] = *launched.exit_code;
  if (windows.empty()) {
    reply.text += "no window found\n";
  } else {
    const Window& first = windows.front();
    reply.json["window"] = hwnd_json(first);
    reply.text += formatted("{}  {}  {}  {}\n", hwnd_line(first), capitalised(name_of(first.state)),
                            escaped(bare_name(first)), escaped(first.title));
  }
  reply.json["otherWindows"] = Json::array();
  for (std::size_t index = 1; index < windows.size(); ++index) {
    reply.json["otherWindows"].push_back(hwnd_json(windows[index]));
    reply.text +=
        formatted("  also {}  {}\n", hwnd_line(windows[index]), escaped(windows[index].title));
  }
  Result result = Result::of(reply);
  result.exit_code = launched.exit_code.value_or(0) != 0 && !session.context.is_client ? 1 : 0;
  return result;
}

Result snapshot_hwnd(WindeskctlFrames& frames, Invocation& invocation, const Arguments& arguments) {
  if (arguments.flag("vision"))
    throw Error(Code::BadArgument, "a snapshot has no pixels", "use capture");
  return Result::of(frames.snapshot(invocation, arguments.text("target").value_or(""),
                                    arguments.count("max_depth").value_or(12),
                                    arguments.flag("all")));
}

/// Converts the checks of deskhand's `doctor` to the original's form.
Json windeskctl_checks(const Json& own_checks) {
  constexpr std::string_view round_trip = "pointer on monitor:";
  constexpr std::string_view drag_check = "drag-thresholds";
  Json checks = Json::array();
  bool has_drag_check = false;
  for (const Json& check : own_checks) {
    std::string name = check["name"];
    name = name.starts_with(round_trip) ? "cursor-round-trip:" + name.substr(round_trip.size())
                                        : slug_of(name);
    has_drag_check = has_drag_check || name == drag_check;
    checks.push_back({{"name", name},
                      {"status", check["status"] == "failed" ? "Fail" : "Pass"},
                      {"detail", (check["status"] == "warning" ? "warning: " : "") +
                                     check.value("detail", "")}});
  }
  if (!has_drag_check)
    checks.push_back({{"name", drag_check},
                      {"status", "Skip"},
                      {"detail", "each toolkit has its own threshold on this system"}});
  return checks;
}

Result diagnose_machine(WindeskctlFrames& /*frames*/, Invocation& invocation,
                        const Arguments& arguments) {
  Session& session = invocation.session;
  const Json own =
      run_own(invocation, "doctor", {{"geometry", arguments.flag("intrusive")}}).json();
  const std::vector<Display> displays = session.platform().screen().displays(session.deadline);
  const auto place = [](const Rect& rect) {
    return formatted("origin {},{}  size {}x{}", rect.x, rect.y, rect.width, rect.height);
  };
  DialectReply reply{formatted("virtual desktop  {}\n", place(virtual_screen(displays))),
                     {{"virtualBounds", frame_rect("virtual", virtual_screen(displays))},
                      {"monitors", Json::array()}}};
  for (const Display& display : displays) {
    const long dpi = std::lround(display.scale * 96);
    reply.json["monitors"].push_back(
        {{"id", std::to_string(display.id)},
         {"bounds", frame_rect(formatted("monitor:{}", display.id), display.rect)},
         {"isPrimary", display.primary},
         {"dpi", dpi}});
    reply.text += formatted("  monitor:{}  {}  dpi {}{}\n", display.id, place(display.rect), dpi,
                            display.primary ? "  [primary]" : "");
  }
  reply.text += '\n';
  reply.json["checks"] = windeskctl_checks(own["checks"]);
  const std::map<std::string, std::string> marks{
      {"Pass", "PASS"}, {"Fail", "FAIL"}, {"Skip", "SKIP"}};
  for (const Json& check : reply.json["checks"])
    reply.text += formatted("  [{}] {}  {}\n", marks.at(check.value("status", "")),
                            check.value("name", ""), escape_controls(check.value("detail", "")));
  reply.json["ok"] = own["ok"];
  reply.text += own["ok"] ? "\nok\n" : "\nFAILED\n";
  Result result = Result::of(reply);
  result.exit_code = own["ok"] || session.context.is_client ? 0 : 1;
  return result;
}

Result print_bare_version(WindeskctlFrames& /*frames*/, Invocation& /*invocation*/,
                          const Arguments& /*arguments*/) {
  return Result::of(DialectReply{formatted("{}\n", version()), {{"version", version()}}});
}

using WindeskctlHandler = Result (*)(WindeskctlFrames&, Invocation&, const Arguments&);

Result serve_windeskctl(WindeskctlHandler handler, WindeskctlFrames& frames, Invocation& invocation,
                        const Arguments& arguments) {
  Session& session = invocation.session;
  const Renamer rename = [&](const std::string& ref) { return frames.rename(ref); };
  try {
    Result result = handler(frames, invocation, arguments);
    translate_notes(session, rename);
    return session.context.is_client && !result.is_structured
               ? Result::of(DialectReply{serialize(result)})
               : result;
  } catch (const Error& error) {
    session.notes.clear();
    throw Error(error.code, translate_message(error, rename));
  }
}

Parameter in_tool(std::string_view name, Parameter parameter) {
  parameter.tool_name = name;
  return parameter;
}

Parameter command_line_only(Parameter parameter) {
  parameter.command_line_only = true;
  return parameter;
}

Parameters windeskctl_framing() {
  return {{.name = "target", .help = "win:<hwnd> or monitor:<id>; required"},
          {.name = "region", .help = "x,y,w,h inside the target"},
          in_tool("maxWidth", whole_number("max_width", "Shrink to this width", 1, 32'767)),
          in_tool("maxHeight", whole_number("max_height", "Shrink to this height", 1, 32'767)),
          {.name = "format", .help = "The file's kind (png)", .choices = {"png", "jpeg"}},
          whole_number("quality", "For jpeg (90)", 1, 100)};
}

}  // namespace

void add_windeskctl_commands(Table& table) {
  table.dialect = {"windeskctl", [](const Error& error) { return translate_message(error); }};
  const auto frames = std::make_shared<WindeskctlFrames>();
  const auto add = [&](WindeskctlHandler handler, Command command) {
    command.group = Group::Dialect;
    add_tool(table, command, [=](Invocation& invocation, const Arguments& arguments) {
      return serve_windeskctl(handler, *frames, invocation, arguments);
    });
  };
  const Parameter title{
      .name = "title", .help = "Part of the window's title", .tool_name = "titleContains"};
  const Parameter process{
      .name = "process", .help = "The whole name of its process", .tool_name = "processName"};
  add(diagnose_machine,
      {.name = "doctor",
       .tool = "doctor",
       .read_only = true,
       .summary = "List the monitors, and check what works here",
       .parameters = {in_tool("includeIntrusive",
                              flag("intrusive", "Also send the pointer round each monitor"))}});
  add(list_hwnds, {.name = "windows list",
                   .tool = "windows",
                   .read_only = true,
                   .summary = "List the windows, with their hwnds",
                   .parameters = {title, process,
                                  in_tool("includeMinimized",
                                          flag("minimized", "List minimized ones too (true)"))}});
  add(arrange_hwnd,
      {.name = "windows",
       .tool = "window_action",
       .summary = "Arrange a window, and read it back",
       .parameters = {
           required({.name = "action",
                     .help = "What to do",
                     .choices = {"focus", "move", "resize", "minimize", "maximize", "restore"}}),
           {.name = "hwnd",
            .type = ValueType::Integer,
            .help = "From the list of windows",
            .usage = Usage::Required,
            .lowest = 1,
            .highest = 1e10},
           whole_number("x", "", -32'000, 32'000),
           whole_number("y", "", -32'000, 32'000),
           whole_number("width", "", 1, 32'000),
           whole_number("height", "", 1, 32'000)}});
  add(launch_hwnd,
      {.name = "launch",
       .tool = "launch",
       .summary = "Start a program, log its output, and get its window",
       .parameters = {
           required({.name = "path", .help = "The program"}),
           {.name = "arguments", .type = ValueType::TextList, .usage = Usage::Optional},
           {.name = "env",
            .type = ValueType::TextList,
            .help = "NAME=VALUE",
            .tool_name = "environment"},
           {.name = "cwd",
            .help = "The folder to run in (the program's own)",
            .tool_name = "workingDirectory"},
           {.name = "log", .help = "The file for its output", .tool_name = "logPath"},
           in_tool("appendLog", flag("append", "Keep what that file holds")),
           in_tool("waitForWindowMs",
                   whole_number("wait_ms", "How long to wait for a window (60000)", 0, 3'600'000)),
           in_tool("settleMs",
                   whole_number("settle_ms", "How long to wait for more (1000)", 0, 3'600'000)),
           title,
           process}});
  add(windeskctl_capture,
      {.name = "capture",
       .tool = "capture",
       .read_only = true,
       .summary = "Take a picture, whose pixels are then points such as img:1@40,20",
       .details = "With no size cap it is at most 1200 wide.",
       .parameters = windeskctl_framing() +
                     Parameters{command_line_only({.name = "out", .help = "The file to write"}),
                                flag("ocr", "Read its text"),
                                {.name = "ocr_filter",
                                 .type = ValueType::TextList,
                                 .help = "Read only lines that have one of these",
                                 .tool_name = "ocrFilter"}}});
  add(windeskctl_record,
      {.name = "record",
       .tool = "record",
       .summary = "Write a burst of frames to a folder",
       .parameters =
           windeskctl_framing() +
           Parameters{{.name = "out_dir", .help = "The folder; required", .tool_name = "outputDir"},
                      {.name = "preset",
                       .help = "10 s, 5 s, 1 s or 0.5 s of frames (fast)",
                       .choices = {"slow", "medium", "fast", "instant"}}}});
  add(snapshot_hwnd,
      {.name = "snapshot",
       .tool = "snapshot",
       .read_only = true,
       .summary = "Get the tree of elements, with handles such as elem:btn-save",
       .parameters = {required({.name = "target", .help = "win:<hwnd> or elem:<handle>"}),
                      in_tool("maxDepth", whole_number("max_depth", "Most levels (12)", 0, 1e6)),
                      flag("all", "Every node, not only controls"),
                      command_line_only(flag("vision", "Refused: use capture"))}});
  add(windeskctl_input,
      {.name = "input",
       .tool = "input",
       .summary = "Run keyboard and pointer steps as one, and release all at the end",
       .details = "A point is virtual, monitor:<id>, win:<hwnd>, elem:<handle> or img:<n>, with "
                  "@x,y or for its centre without.",
       .parameters = {
           required({.name = "steps",
                     .type = ValueType::JsonArray,
                     .help = step_grammar,
                     .item_properties = input_step_properties}),
           flag("focus", "Raise the target's window (true)"),
           command_line_only(flag("no_focus", "Raise no window")),
           command_line_only(
               {.name = "snapshot", .help = "Take a snapshot of this first, for its handles"})}});
  add(print_bare_version,
      {.name = "version", .read_only = true, .summary = "Print deskhand's version"});
}

}  // namespace deskhand
