// Declares the listing commands: `windows`, `apps`, `displays` and `surfaces`.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "commands/handlers/handlers.hpp"
#include "commands/output/serialize.hpp"
#include "commands/table/common_parameters.hpp"
#include "engine/desktop/programs.hpp"
#include "engine/read/surfaces.hpp"
#include "platform/screen.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

struct WindowList {
  std::vector<Window> windows;
  bool with_bounds = false;
};

std::string as_text(const WindowList& list) {
  std::string text;
  for (const Window& window : list.windows)
    text += (list.with_bounds ? placed_window_line(window) : window_line(window)) + "\n";
  return text.empty() ? "no windows\n" : text;
}

void write_json(const WindowList& list, Json& json) { json["windows"] = json_of(list.windows); }

std::vector<Window> windows_asked_for(Session& session, const Arguments& arguments) {
  std::vector<Window> windows = session.windows();
  std::erase_if(windows, [&](const Window& window) {
    return window.kind == WindowKind::Popup ||
           !contains_ignoring_case(window.title, arguments.text("title").value_or("")) ||
           !contains_ignoring_case(window.process_name, arguments.text("process").value_or(""));
  });
  for (const Window& window : windows) {
    if (!window.unresponsive) continue;
    session.notes.push_back(formatted("{}, pid {}, is not responding",
                                      quote_if_needed(window.process_name), window.process.pid));
  }
  return windows;
}

Task prepare_windows(const Arguments& arguments, const Table& /*table*/) {
  return [arguments](Invocation& invocation) {
    return Result::of(
        WindowList{windows_asked_for(invocation.session, arguments), arguments.flag("bounds")});
  };
}

struct AppList {
  /// Each program's windows.
  std::vector<std::vector<Window>> programs;
};

std::vector<std::string> refs_of(const std::vector<Window>& windows) {
  std::vector<std::string> refs(windows.size());
  std::ranges::transform(windows, refs.begin(),
                         [](const Window& window) { return window.ref.text(); });
  return refs;
}

std::string as_text(const AppList& list) {
  std::string text;
  for (const std::vector<Window>& windows : list.programs) {
    const Window& first = windows.front();
    text += formatted("{} pid:{} @{}{}{}\n", quote_if_needed(first.process_name), first.process.pid,
                      join(refs_of(windows), " @"),
                      std::ranges::any_of(windows, &Window::focused) ? " [focused]" : "",
                      first.is_caller ? " [caller]" : "");
  }
  return text.empty() ? "no programs\n" : text;
}

void write_json(const AppList& list, Json& json) {
  Json& apps = json["apps"] = Json::array();
  for (const std::vector<Window>& windows : list.programs) {
    const Window& first = windows.front();
    apps.push_back({{"process", first.process_name},
                    {"pid", first.process.pid},
                    {"windows", refs_of(windows)},
                    {"focused", std::ranges::any_of(windows, &Window::focused)},
                    {"caller", first.is_caller}});
  }
}

struct InstalledList {
  std::vector<App> apps;
  std::size_t omitted = 0;
};

std::string as_text(const InstalledList& list) {
  std::string text;
  for (const App& app : list.apps) {
    const bool needs_id = std::ranges::any_of(list.apps, [&](const App& other) {
      return &other != &app && fold_case(other.name) == fold_case(app.name);
    });
    text += (needs_id ? app_line(app) : quote(app.name)) + "\n";
  }
  if (list.omitted > 0)
    text += formatted("… {} more; narrow the list with --process TEXT\n", list.omitted);
  return text.empty() ? "no applications\n" : text;
}

void write_json(const InstalledList& list, Json& json) {
  json["installed"] = json_of(list.apps);
  json["omitted"] = list.omitted;
}

InstalledList list_installed(Session& session, const std::string& part) {
  constexpr std::size_t max_listed = 500;
  InstalledList list{session.platform().processes().installed_apps(session.deadline)};
  std::erase_if(list.apps, [&](const App& app) {
    const std::string file = app.program.substr(app.program.find_last_of("/\\") + 1);
    return !contains_ignoring_case(app.name, part) && !contains_ignoring_case(file, part);
  });
  list.omitted = list.apps.size() - std::min(list.apps.size(), max_listed);
  list.apps.resize(list.apps.size() - list.omitted);
  return list;
}

Task prepare_apps(const Arguments& arguments, const Table& /*table*/) {
  return [arguments](Invocation& invocation) {
    if (arguments.flag("installed"))
      return Result::of(list_installed(invocation.session, arguments.text("process").value_or("")));
    return Result::of(
        AppList{windows_by_program(windows_asked_for(invocation.session, arguments))});
  };
}

struct DisplayList {
  std::vector<Display> displays;
};

std::string as_text(const DisplayList& list) {
  std::string text;
  for (const Display& display : list.displays) {
    text += formatted("monitor:{} {} at {} scale {:g}{}\n", display.id, quote(display.name),
                      to_string(display.rect), display.scale, display.primary ? " [primary]" : "");
  }
  return text + formatted("virtual at {}\n", to_string(virtual_screen(list.displays)));
}

void write_json(const DisplayList& list, Json& json) {
  Json& displays = json["displays"] = Json::array();
  for (const Display& display : list.displays) {
    displays.push_back({{"frame", formatted("monitor:{}", display.id)},
                        {"name", display.name},
                        {"rect", json_of(display.rect)},
                        {"scale", display.scale},
                        {"primary", display.primary}});
  }
  json["virtual"] = json_of(virtual_screen(list.displays));
}

Result list_displays(Invocation& invocation) {
  return Result::of(
      DisplayList{invocation.session.platform().screen().displays(invocation.session.deadline)});
}

struct SurfaceList {
  std::vector<FoundSurface> surfaces;
};

std::string as_text(const SurfaceList& list) {
  std::string text;
  for (const auto& [kind, root] : list.surfaces) {
    text +=
        formatted("{} {}{}\n", name_of(kind), root.ref ? short_label(root.element()) + " in " : "",
                  short_label(root.snapshot.window));
  }
  return text.empty() ? "no surfaces\n" : text;
}

void write_json(const SurfaceList& list, Json& json) {
  Json& surfaces = json["surfaces"] = Json::array();
  for (const auto& [kind, root] : list.surfaces) {
    surfaces.push_back({{"kind", name_of(kind)}, {"window", json_of(root.snapshot.window)}});
    if (root.ref) surfaces.back()["ref"] = root.ref.text();
  }
}

Task prepare_surfaces(const Arguments& arguments, const Table& /*table*/) {
  return [window = window_in(arguments)](Invocation& invocation) {
    return Result::of(SurfaceList{find_surfaces(invocation.session, window, std::nullopt)});
  };
}

}  // namespace

void add_list_commands(Table& table) {
  const Parameter process{.name = "process",
                          .help = "Only programs with this text in their name",
                          .placeholder = "TEXT",
                          .tracing = Tracing::Recorded};
  table.add({.name = "windows",
             .alias = "windows list",
             .group = Group::See,
             .tool = "windows",
             .read_only = true,
             .runs_in_daemon = true,
             .is_core = true,
             .returns = "WindowList",
             .mistaken_names = "list ls window list-windows list_windows",
             .summary = "List the top-level windows, front to back",
             .details = "The terminal or client that runs the command is marked [caller].",
             .parameters = {{.name = "title",
                             .help = "Only windows with this text in their title",
                             .placeholder = "TEXT",
                             .tracing = Tracing::Recorded},
                            process,
                            outside_core(flag("bounds", "Add each window's rectangle"))},
             .prepare = prepare_windows});
  table.add(
      {.name = "apps",
       .group = Group::See,
       .tool = "windows",
       .read_only = true,
       .runs_in_daemon = true,
       .is_core = true,
       .returns = "AppList",
       .mistaken_names = "list ps programs processes",
       .summary = "List the programs that have windows",
       .parameters = {process,
                      flag("installed",
                           "List the installed applications, by the names that launch takes")},
       .prepare = prepare_apps});
  table.add({.name = "displays",
             .group = Group::See,
             .tool = "windows",
             .read_only = true,
             .runs_in_daemon = true,
             .returns = "DisplayList",
             .mistaken_names = "monitors screens",
             .summary = "List the monitors",
             .prepare = [](const Arguments&, const Table&) { return list_displays; }});
  table.add({.name = "surfaces",
             .group = Group::See,
             .tool = "windows",
             .read_only = true,
             .runs_in_daemon = true,
             .returns = "SurfaceList",
             .summary = "List the open menus, popups and alerts, and the taskbar and tray",
             .details = "To see a surface's controls, use `snapshot --surface KIND`, or give its "
                        "ref as --window or --root. Without a window, only the frontmost window is "
                        "searched for menus that are drawn inside it.",
             .parameters = {window_parameter()},
             .prepare = prepare_surfaces});
}

}  // namespace deskhand
