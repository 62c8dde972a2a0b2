#include "platform/linux/private_desktop/servers.hpp"

#include <poll.h>
#include <sys/random.h>

#include <algorithm>
#include <cerrno>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/spawn.hpp"
#include "os/posix/system.hpp"
#include "platform/linux/atspi/windows.hpp"
#include "platform/linux/dbus/session_bus.hpp"
#include "platform/linux/x11/windows.hpp"

namespace deskhand {
namespace {

constexpr std::size_t secret_size = 16;

/// Openbox gets one workspace and no key binding except Alt+F4, so that keys go to the program in
/// front.
constexpr std::string_view openbox_settings = R"(<?xml version="1.0" encoding="UTF-8"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <desktops><number>1</number></desktops>
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <mouse><context name="Client"><mousebind button="Left" action="Press">
    <action name="Focus"/><action name="Raise"/>
  </mousebind></context></mouse>
</openbox_config>
)";

std::string random_bytes() {
  std::string bytes(secret_size, '\0');
  if (getrandom(bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
    throw system_error("get random bytes", errno);
  }
  return bytes;
}

/// Returns an Xauthority file with one entry for any host and display. An entry is an address
/// family, followed by four strings with 16-bit lengths.
std::string authority_file() {
  const auto field = [](std::string_view text) {
    return std::string{'\0', static_cast<char>(text.size())} + std::string(text);
  };
  return "\xFF\xFF" + field("") + field("") + field("MIT-MAGIC-COOKIE-1") + field(random_bytes());
}

class DesktopStarter {
 public:
  DesktopStarter(const Context& context, DesktopRecord& record, Deadline deadline)
      : context_(context),
        record_(record),
        folder_(variable(record.variables, "XDG_RUNTIME_DIR")),
        deadline_(deadline) {}

  void start(ScreenSize size) {
    Environment& variables = record_.variables;
    variables["XAUTHORITY"] = folder_ + "/Xauthority";
    variables["XDG_SESSION_TYPE"] = "x11";
    variables["GDK_BACKEND"] = "x11";
    variables["QT_QPA_PLATFORM"] = "xcb";
    // Xvfb has no graphics card, and GTK 4 starts seconds later on emulated OpenGL.
    variables["GSK_RENDERER"] = "cairo";
    replace_file(variables["XAUTHORITY"], authority_file(), Durability::SurvivesKill);
    variables["DISPLAY"] =
        ":" + run_until_ready({"Xvfb", "-displayfd", "3", "-auth", variables["XAUTHORITY"],
                               "-nolisten", "tcp", "-noreset", "-screen", "0",
                               formatted("{}x{}x24", size.width, size.height)});
    variables[private_display_variable] = variables["DISPLAY"];
    variables["DBUS_SESSION_BUS_ADDRESS"] = formatted("unix:path={}/bus", folder_);
    run_until_ready({"dbus-daemon", "--session", "--nofork", "--nopidfile", "--print-address=3",
                     "--address=" + variables["DBUS_SESSION_BUS_ADDRESS"]});
    replace_file(folder_ + "/openbox.xml", openbox_settings, Durability::SurvivesKill);
    Spawned window_manager(
        request({"openbox", "--sm-disable", "--config-file", folder_ + "/openbox.xml"}));
    start_accessibility();
    await_window_manager(window_manager);
  }

 private:
  SpawnRequest request(std::vector<std::string> command) const {
    SpawnRequest spawn{.command = std::move(command),
                       .environment = on_desktop(context_.environment, record_),
                       .log_path = folder_ + "/log"};
    // Switching accessibility on here must not be stored in the user's own settings.
    spawn.environment["GSETTINGS_BACKEND"] = "memory";
    return spawn;
  }

  Error failure(std::string_view what) const {
    constexpr std::size_t max_log_bytes = 1U << 20U;
    const std::string log(
        trim(repair_utf8(read_file(folder_ + "/log", max_log_bytes).value_or(""))));
    return {Code::Failed, formatted("{} did not start: {}", what, quote(elide_middle(log, 400))),
            "`deskhand doctor` checks what a private desktop needs"};
  }

  /// Starts a server, and returns the line that the server writes to descriptor 3 when it is ready.
  std::string run_until_ready(const std::vector<std::string>& command) const {
    Pipe pipe = make_pipe();
    SpawnRequest spawn = request(command);
    spawn.third_descriptor = pipe.write_end.get();
    const Spawned server(spawn);
    pipe.write_end = Descriptor();
    std::string line;
    while (!line.ends_with('\n')) {
      deadline_.check();
      pollfd readable{pipe.read_end.get(), POLLIN, 0};
      if (poll(&readable, 1, static_cast<int>(Deadline::max_block_time.count())) > 0 &&
          read_some(pipe.read_end.get(), line) <= 0) {
        throw failure(command.front());
      }
    }
    return std::string(trim(line));
  }

  void start_accessibility() const {
    SessionBus session(record_.variables);
    const Bus bus = connect_bus(session.accessibility_address(deadline_), BusKind::Shared);
    if (!bus || !session.enable(deadline_)) throw failure("the accessibility bus (at-spi2-core)");
    // The first listing starts the registry.
    atspi::list_programs(
        bus.get(), [](std::int64_t) { return false; }, atspi::Alerts::AsTold, Duration{0},
        deadline_);
  }

  void await_window_manager(Spawned& window_manager) const {
    const auto x = x11::Connection::open(record_.variables, deadline_);
    if (!x) throw failure("Xvfb");
    // Openbox announces itself well before it manages windows, and can miss a window that opens in
    // between. Openbox is ready when it manages our probe window.
    const xcb_window_t probe = xcb_generate_id(x->get());
    xcb_create_window(x->get(), XCB_COPY_FROM_PARENT, probe, x->root(), 0, 0, 1, 1, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, 0, nullptr);
    const auto await_listed = [&](bool listed) {
      while ((x->number(x->ask(x->root(), x11::Atom::ClientListStacking), deadline_) == probe) !=
             listed) {
        if (window_manager.exit_code()) throw failure("openbox");
        if (listed && x11::has_window_manager(*x, deadline_)) xcb_map_window(x->get(), probe);
        deadline_.check();
        deadline_.sleep(Duration{5});
      }
    };
    await_listed(true);
    xcb_destroy_window(x->get(), probe);
    await_listed(false);
  }

  const Context& context_;
  DesktopRecord& record_;
  std::string folder_;
  Deadline deadline_;
};

}  // namespace

std::vector<std::string> missing_desktop_packages(const Environment& environment) {
  std::vector<std::string> packages;
  for (const auto& [program, package] :
       {std::pair{"Xvfb", "xvfb"}, std::pair{"dbus-daemon", "dbus"},
        std::pair{"openbox", "openbox"}}) {
    if (!find_program(program, environment)) packages.emplace_back(package);
  }
  const std::string folders =
      variable(environment, "XDG_DATA_DIRS") + ":/usr/local/share:/usr/share";
  if (std::ranges::none_of(split(folders, ':'), [](std::string_view folder) {
        return path_exists(formatted("{}/dbus-1/services/org.a11y.Bus.service", folder));
      })) {
    packages.emplace_back("at-spi2-core");
  }
  return packages;
}

void start_servers(const Context& context, DesktopRecord& record, ScreenSize size,
                   Deadline deadline) {
  DesktopStarter(context, record, deadline).start(size);
}

std::string random_token() {
  std::string token;
  for (const char byte : random_bytes())
    token += formatted("{:02x}", static_cast<unsigned char>(byte));
  return token;
}

}  // namespace deskhand
