#include "platform/linux/discovery.hpp"

#include <unistd.h>

#include <algorithm>
#include <functional>
#include <map>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/linux/proc.hpp"
#include "os/posix/posix.hpp"
#include "platform/linux/private_desktop/record.hpp"

namespace deskhand {
namespace {

constexpr const char* bus_variable = "DBUS_SESSION_BUS_ADDRESS";

/// Returns the display that the environment names, or an empty text. If a Wayland session has an
/// X11 display, returns the X11 display.
std::string screen_of(const Environment& environment) {
  const std::string display = variable(environment, "DISPLAY");
  if (display.empty()) return variable(environment, "WAYLAND_DISPLAY");
  return display.substr(0, display.find('.', display.rfind(':')));
}

/// Returns one environment for each desktop on which this user's processes run. The session bus and
/// the screen together identify a desktop.
std::vector<Environment> desktops_in_use(const std::string& wanted_screen) {
  std::map<std::pair<std::string, std::string>, Environment> found;
  for (const ProcessInfo& process : processes_of_this_user()) {
    Environment theirs = environment_of(process.id.pid);
    const std::string screen = screen_of(theirs);
    const std::string bus(split(variable(theirs, bus_variable), ',').front());
    const bool is_private = theirs.contains(desktop_token_variable);
    if (screen.empty() || bus.empty() ||
        (wanted_screen.empty() ? is_private : screen != wanted_screen)) {
      continue;
    }
    // A Wayland session's processes may or may not know its X11 display.
    const std::string wayland = variable(theirs, "WAYLAND_DISPLAY");
    Environment& known = found[{bus, wayland.empty() ? screen : wayland}];
    if (known.empty() || !known.contains("DISPLAY")) known = std::move(theirs);
  }
  std::vector<Environment> desktops;
  for (auto& [key, environment] : found) {
    const std::string screen = screen_of(environment);
    const bool has_ended = screen.starts_with(':') &&
                           !is_listening("unix:path=/tmp/.X11-unix/X" + screen.substr(1)) &&
                           !is_listening("unix:abstract=/tmp/.X11-unix/X" + screen.substr(1));
    if (!has_ended && is_listening(key.first)) desktops.push_back(std::move(environment));
  }
  return desktops;
}

Environment joined(Environment environment, const Environment& desktop) {
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", bus_variable,
                           "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP", "LANG",
                           desktop_token_variable, private_display_variable}) {
    const std::string value = variable(desktop, name);
    if (!value.empty() && variable(environment, name).empty()) environment[name] = value;
  }
  return environment;
}

Environment named_desktop(const Context& context) {
  const std::optional<DesktopRecord> record = load_desktop_record(context, context.desktop);
  if (record && record->is_running()) return on_desktop(context.environment, *record);
  throw Error(Code::NoDesktop,
              formatted("no private desktop {} is running", quote(context.desktop)),
              formatted("start it with `deskhand desktop start {}`", context.desktop));
}

Environment only_private_desktop(const Context& context) {
  std::vector<DesktopRecord> records = load_desktop_records(context);
  std::erase_if(records, [](const DesktopRecord& record) {
    return record.name.starts_with(temporary_prefix) || !record.is_running();
  });
  if (records.size() == 1) return on_desktop(context.environment, records.front());
  if (records.empty()) {
    throw Error(
        Code::NoDesktop, "there is no desktop: DISPLAY is not set, and none of yours was found",
        "start a private one with `deskhand desktop start` (or serve one with `deskhand mcp "
        "--private`), or set DISPLAY and DBUS_SESSION_BUS_ADDRESS");
  }
  std::vector<std::string> names;
  names.reserve(records.size());
  for (const DesktopRecord& record : records) names.push_back(record.name);
  throw Error(Code::NoDesktop,
              formatted("several private desktops are running: {}", join(names, ", ")),
              "pick one with --desktop NAME or DESKHAND_DESKTOP");
}

Environment with_session_bus(Environment environment) {
  const std::vector<Environment> desktops = desktops_in_use(screen_of(environment));
  if (desktops.size() == 1) return joined(std::move(environment), desktops.front());
  std::string folder = variable(environment, "XDG_RUNTIME_DIR");
  if (folder.empty()) folder = formatted("/run/user/{}", geteuid());
  if (path_exists(folder + "/bus"))
    environment[bus_variable] = formatted("unix:path={}/bus", folder);
  return environment;
}

}  // namespace

Environment desktop_environment(const Context& context) {
  if (!context.desktop.empty()) return named_desktop(context);
  const Environment& given = context.environment;
  const std::string bus(split(variable(given, bus_variable), ',').front());
  if (!variable(given, "AT_SPI_BUS_ADDRESS").empty()) return given;
  if (!screen_of(given).empty()) return bus.empty() ? with_session_bus(given) : given;

  std::vector<Environment> desktops = desktops_in_use({});
  const auto is_on_given_bus = [&](const Environment& desktop) {
    return split(variable(desktop, bus_variable), ',').front() == bus;
  };
  if (!bus.empty()) std::erase_if(desktops, std::not_fn(is_on_given_bus));
  if (desktops.size() == 1) return joined(given, desktops.front());
  if (desktops.empty()) return only_private_desktop(context);
  std::vector<std::string> screens;
  screens.reserve(desktops.size());
  for (const Environment& desktop : desktops)
    screens.push_back(quote_if_needed(screen_of(desktop)));
  throw Error(
      Code::NoDesktop,
      formatted("DISPLAY is not set, and you have several desktops: {}", join(screens, ", ")),
      "set DISPLAY and DBUS_SESSION_BUS_ADDRESS (in an MCP client, under \"env\")");
}

}  // namespace deskhand
