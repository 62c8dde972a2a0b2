#include "end_to_end/linux/wayland/on_wayland.hpp"

#include <filesystem>
#include <ranges>

#include "base/format.hpp"
#include "base/text.hpp"
#include "end_to_end/contract.hpp"
#include "end_to_end/linux/on_x11.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"
#include "os/posix/spawn.hpp"

namespace deskhand::test {
namespace {

std::string output_of(const RunningProcess& process) {
  return content_of(process.streams + ".out") + content_of(process.streams + ".err");
}

void await_output(const RunningProcess& process, const std::string& part) {
  if (!eventually([&] { return output_of(process).find(part) != std::string::npos; }))
    throw std::runtime_error("a server did not print " + part + ": " + output_of(process));
}

void await_file(const std::string& path) {
  if (!eventually([&] { return kind_of_file(path) != FileKind::Missing; }))
    throw std::runtime_error("nothing made " + path);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Debian13, Wayland, testing::Values("gnome", "mutter", "kwin", "sway"),
                         [](const auto& instance) { return instance.param; });

void OnWayland::TearDown() {
  // The services and helpers that the servers started have this test's own runtime folder.
  EXPECT_TRUE(eventually([&] {
    bool has_ended = true;
    for (const ProcessInfo& process : processes_of_this_user()) {
      if (variable(environment_of(process.id.pid), "XDG_RUNTIME_DIR") != scratch.folder()) continue;
      kill_process(process.id.pid);
      has_ended = false;
    }
    return has_ended;
  }));
}

RunningProcess OnWayland::start_server(const Words& command) { return start(command); }

void OnWayland::start_compositor(const std::string& name, const CompositorOptions& options) {
  for (const char* old :
       {"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "AT_SPI_BUS_ADDRESS", "SWAYSOCK"})
    environment.erase(old);
  environment["HOME"] = environment["XDG_RUNTIME_DIR"] = scratch.folder();
  environment["XDG_CURRENT_DESKTOP"] =
      Environment{{"gnome", "GNOME"}, {"mutter", "GNOME"}, {"kwin", "KDE"}, {"sway", "sway"}}.at(
          name);
  environment["XDG_SESSION_TYPE"] = "wayland";
  // On emulated OpenGL, GTK 4 draws its first dialog so slowly that the program seems frozen.
  environment["GSK_RENDERER"] = "cairo";
  // The services that the bus starts need the display too.
  const std::string display = name == "sway" ? "wayland-1" : "wayland-0";
  // GNOME Shell needs a system bus, and gets an empty bus.
  for (const std::string bus : {"SESSION", "SYSTEM"}) {
    const std::string address = environment["DBUS_" + bus + "_BUS_ADDRESS"] =
        "unix:path=" + scratch / bus;
    start_server({"env", "WAYLAND_DISPLAY=" + display, "dbus-daemon", "--session", "--nofork",
                  "--address=" + address});
    await_file(scratch / bus);
  }
  // Where no X server has run yet, mutter makes this folder in a mode that it then refuses.
  if (std::filesystem::create_directory("/tmp/.X11-unix"))
    std::filesystem::permissions("/tmp/.X11-unix", std::filesystem::perms{01777});
  if (name == "kwin") {
    start_kwin(options);
  } else if (name == "sway") {
    start_sway(options);
  } else {
    start_mutter(name == "gnome" ? "gnome-shell" : "mutter", options);
  }
  // KWin always claims to have both devices.
  if (options.has_devices && name != "kwin")
    await_output(start_server(fixture_command("wayland_devices") + Words{name}), "ready");
  if (options.only_xwayland) {
    environment.erase("WAYLAND_DISPLAY");
    environment.erase("XDG_SESSION_TYPE");
  }
  environment["GDK_BACKEND"] = options.only_xwayland ? "x11" : "wayland";
  environment["QT_QPA_PLATFORM"] = options.only_xwayland ? "xcb" : "wayland";
}

void OnWayland::start_mutter(const std::string& program, const CompositorOptions& options) {
  if (options.has_pipewire) {
    start_server({"pipewire"});
    await_file(scratch / "pipewire-0");
    start_server({"wireplumber"});
  }
  const RunningProcess mutter = start_server(
      Words{program, "--headless", "--wayland", "--sm-disable", "--virtual-monitor", options.size} +
      (options.only_xwayland ? Words{} : Words{"--no-x11"}));
  await_output(mutter, program == "mutter" ? "Using Wayland display" : "GNOME Shell started");
  environment["WAYLAND_DISPLAY"] = "wayland-0";
  run({"gdbus", "wait", "--session", "--timeout", "60", "org.gnome.Mutter.RemoteDesktop"});
  if (program != "mutter") {
    run({"gdbus", "call", "--session", "-d", "org.gnome.Shell", "-o", "/org/gnome/Shell", "-m",
         "org.freedesktop.DBus.Properties.Set", "org.gnome.Shell", "OverviewActive", "<false>"});
  }
  if (!options.only_xwayland) return;
  environment["DISPLAY"] = matched(output_of(mutter), "public X11 display (:[0-9]+)");
  for (const auto& file : std::filesystem::directory_iterator(scratch.folder())) {
    if (file.path().filename().string().starts_with(".mutter-Xwaylandauth"))
      environment["XAUTHORITY"] = file.path();
  }
}

void OnWayland::start_kwin(const CompositorOptions& options) {
  // A copy lacks the capability that Debian 12's file asks for, which a container may not grant.
  const std::string program = scratch / "kwin_wayland";
  std::filesystem::copy_file(find_program("kwin_wayland", environment).value(), program);
  const std::vector<std::string_view> size = split(options.size, 'x');
  start_server(Words{program, "--virtual", "--no-lockscreen", "--width", std::string(size.at(0)),
                     "--height", std::string(size.at(1)), "--socket", "wayland-0"} +
               (options.only_xwayland ? Words{"--xwayland"} : Words{}) +
               Words{formatted("sh -c 'env >{0}.new; mv {0}.new {0}'", scratch / "displays")});
  read_displays();
}

void OnWayland::start_sway(const CompositorOptions& options) {
  write_file(
      scratch / "sway",
      formatted("xwayland {0}\noutput * resolution {1}\nfor_window [all] floating enable\n"
                "exec 'env >{2}.new && mv {2}.new {2}'\n",
                options.only_xwayland ? "enable" : "disable", options.size, scratch / "displays"));
  start_server({"env", "WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1",
                "sway", "-c", scratch / "sway"});
  read_displays();
}

void OnWayland::read_displays() {
  await_file(scratch / "displays");
  for (const std::string& line : lines_of(content_of(scratch / "displays"))) {
    const std::string name = line.substr(0, line.find('='));
    if (name == "DISPLAY" || name == "WAYLAND_DISPLAY")
      environment[name] = line.substr(name.size() + 1);
    // deskhand must find sway's socket without this variable.
    if (name == "SWAYSOCK") sway_socket = line.substr(name.size() + 1);
  }
}

void OnWayland::open(const std::string& fixture) {
  write_file(scratch / "log", "");
  window = json(Words{"launch", "--timeout", "120", "--"} + fixture_command(fixture) +
                Words{scratch / "log", "--title", fixture})
               .at("window")["ref"];
}

Json OnWayland::listed(const std::string& ref) {
  const Json windows = json({"windows"})["windows"];
  const auto found = std::ranges::find(
      windows, ref, [](const Json& one) { return one["ref"].get<std::string>(); });
  return found == windows.end() ? Json() : *found;
}

void OnWayland::expect_logged(const std::string& line) {
  EXPECT_TRUE(eventually([&] { return HasFailure() || !logged().empty(); }));
  EXPECT_THAT(logged(), ElementsAre(line));
  write_file(scratch / "log", "");
}

void OnWayland::expect_press_in_middle(double tolerance) {
  ASSERT_TRUE(eventually([&] { return HasFailure() || !logged().empty(); }));
  ASSERT_THAT(logged(), ElementsAre(StartsWith("pressed ")));
  const std::string line = logged().front();
  const std::vector<std::string_view> words = split(line, ' ');
  EXPECT_NEAR(parse_number(words.at(1)).value(), 50, tolerance);
  EXPECT_NEAR(parse_number(words.at(2)).value(), 20, tolerance);
  write_file(scratch / "log", "");
}

void OnWayland::expect_typed(const std::string& text) {
  act({"type", "--target", "edit:Name", text});
  act({"key", "Enter", "Ctrl+A", "Backspace"});
  expect_logged("submitted " + text);
}

}  // namespace deskhand::test
