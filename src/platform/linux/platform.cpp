#include "platform/platform.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/linux/proc.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/spawn.hpp"
#include "os/posix/system.hpp"
#include "platform/clipboard.hpp"
#include "platform/input.hpp"
#include "platform/linux/applications/desktop_entries.hpp"
#include "platform/linux/applications/lookup.hpp"
#include "platform/linux/atspi/accessibility.hpp"
#include "platform/linux/atspi/toolkits/enable.hpp"
#include "platform/linux/dbus/session_bus.hpp"
#include "platform/linux/discovery.hpp"
#include "platform/linux/doctor.hpp"
#include "platform/linux/launched_child.hpp"
#include "platform/linux/notifications/server.hpp"
#include "platform/linux/private_desktop/launched.hpp"
#include "platform/linux/private_desktop/record.hpp"
#include "platform/linux/wayland/server.hpp"
#include "platform/linux/window_list.hpp"
#include "platform/linux/x11/server.hpp"
#include "platform/linux/x11/windows.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

class LinuxProcesses : public Processes {
 public:
  LinuxProcesses(const Context& context, WindowManager& manager)
      : context_(context),
        environment_(context.environment),
        manager_(manager),
        folder_(context.folder),
        callers_(lineage_of(context.caller_pid)),
        terminal_window_(parse_integer(variable(environment_, "WINDOWID")).value_or(-1)) {}

  std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline /*deadline*/) override {
    const EntryCommand command = command_for(request);
    const std::string& program = request.opening ? request.opening->app.program : request.program;
    SpawnRequest spawn{.command = command.words,
                       .environment = with_accessibility(environment_, program),
                       .folder = request.folder.empty() ? command.folder : request.folder,
                       .log_path = request.log_path};
    if (spawn.folder.empty()) spawn.folder = folder_;
    spawn.command = with_accessibility_flags(std::move(spawn.command), environment_);
    spawn.environment.erase("WINDOWID");
    for (const auto& [name, value] : request.variables) spawn.environment[name] = value;
    std::unique_ptr<Child> child = launch_child(std::move(spawn));
    record_launched(environment_, child->pid());
    return child;
  }

  bool is_program(const std::string& name) override {
    const std::optional<std::string> path = find_program(name, environment_, folder_);
    return path && access(path->c_str(), X_OK) == 0;
  }
  std::vector<App> installed_apps(Deadline deadline) override {
    return look_up_menu(context_, deadline);
  }
  Opening opening_of(Opening::Kind kind, const std::string& target, Deadline deadline) override {
    return look_up_opening(context_, kind, target, deadline);
  }

  LaunchRequest test_dialog(const std::string& title) override {
    if (find_program("zenity", environment_))
      return {"zenity", {"--entry", "--title", title, "--ok-label", "OK"}};
    if (find_program("kdialog", environment_))
      return {"kdialog", {"--title", title, "--ok-label", "OK", "--inputbox", "Text"}};
    throw Error(Code::Unsupported, "the self-test needs a dialog program",
                "install zenity or kdialog");
  }

  bool is_running(const ProcessId& process) override {
    // A process that /proc does not show is known only by its windows.
    return process.start == 0 || is_alive(process);
  }

  std::unique_ptr<ExitWatch> watch_exit(const ProcessId& process) override {
    // The process is checked afterwards, because its pid could be reused in between.
    std::unique_ptr<ExitWatch> watch = watch_exit_of(process.pid);
    return is_alive(process) ? std::move(watch) : nullptr;
  }

  CommandWords command_of(const ProcessId& process) override {
    return is_alive(process) ? command_line_of(process.pid) : CommandWords();
  }

  void kill(const Window& window, Deadline deadline) override {
    if (manager_.disconnect_if_foreign(window, deadline)) return;
    if (is_alive(window.process) && ::kill(static_cast<pid_t>(window.process.pid), SIGKILL) != 0) {
      throw system_error("end the program", errno);
    }
  }

  bool is_callers(const Window& window) override {
    // Under tmux or ssh the terminal is not an ancestor, and only WINDOWID identifies its window.
    return std::ranges::find(callers_, window.process.pid) != callers_.end() ||
           static_cast<std::int64_t>(window.window_handle) == terminal_window_;
  }

 private:
  EntryCommand command_for(const LaunchRequest& request) const {
    if (const std::optional<Opening>& opening = request.opening) {
      return command_of_entry(
          opening->app, opening->has_content() ? std::vector{opening->target} : request.arguments);
    }
    EntryCommand command{request.arguments};
    // A relative path starts at the caller's folder, even if the program runs in another folder.
    const bool is_relative =
        request.program.find('/') != std::string::npos && !request.program.starts_with('/');
    command.words.insert(command.words.begin(), is_relative
                                                    ? formatted("{}/{}", folder_, request.program)
                                                    : request.program);
    return command;
  }

  const Context& context_;
  const Environment& environment_;
  WindowManager& manager_;
  std::string folder_;
  std::vector<std::int64_t> callers_;
  std::int64_t terminal_window_;
};

/// Tries the addresses in the same order as the toolkits, in order to reach the same bus as they
/// do.
Bus connect_accessibility_bus(const Environment& environment, x11::Connection* x,
                              Deadline deadline) {
  Bus bus = connect_bus(variable(environment, "AT_SPI_BUS_ADDRESS"), BusKind::Shared);
  if (!bus && x != nullptr && variable(environment, "WAYLAND_DISPLAY").empty()) {
    bus = connect_bus(x->text(x->ask(x->root(), x11::Atom::AtSpiBus), deadline), BusKind::Shared);
  }
  if (bus) return bus;
  return connect_bus(SessionBus(environment).accessibility_address(deadline), BusKind::Shared);
}

Context on_its_desktop(Context context) {
  context.environment = desktop_environment(context);
  return context;
}

std::unique_ptr<DisplayServer> open_display_server(const Context& context, x11::Connection* x,
                                                   sd_bus* bus, Deadline deadline) {
  // A client may have removed WAYLAND_DISPLAY. Then only the X server reveals a Wayland session.
  if (x != nullptr && variable(context.environment, "WAYLAND_DISPLAY").empty() &&
      !x11::is_xwayland(*x, deadline))
    return x11::make_server(*x, bus, context);
  return wayland::make_server(x, bus, context, deadline);
}

struct Inhibition : AwakeHold {
  explicit Inhibition(const Environment& environment) : bus(environment) {}
  SessionBus bus;
};

class LinuxPlatform : public Platform {
 public:
  LinuxPlatform(const Context& context, Deadline deadline)
      : context_(on_its_desktop(context)),
        x_(x11::Connection::open(environment_, deadline)),
        bus_(connect_accessibility_bus(environment_, x_.get(), deadline)),
        server_(open_display_server(context_, x_.get(), bus_.get(), deadline)),
        windows_(make_windows(bus_.get(), server_->window_manager())),
        accessibility_(atspi::make_accessibility(bus_.get(), context_)),
        input_(server_->make_input(*accessibility_, deadline)),
        screen_(server_->make_screen(*windows_)),
        clipboard_(server_->make_clipboard()),
        notifications_(make_notifications(context_)),
        processes_(context_, server_->window_manager()) {
    if (x_ || bus_) return;
    throw Error(
        Code::NoDesktop,
        formatted("neither the display {} nor an accessibility bus can be reached",
                  quote(variable(environment_, "DISPLAY"))),
        "check DISPLAY, XAUTHORITY and DBUS_SESSION_BUS_ADDRESS, or start a private desktop "
        "with `deskhand desktop start`");
  }

  std::string desktop_id(Deadline deadline) override {
    // Display numbers are reused, but a bus gets a new random id each time it starts.
    if (id_.empty() && bus_) {
      Pipeline calls;
      calls.call(bus_.get(), bus_daemon(), "org.freedesktop.DBus", "GetId",
                 [&](Reply& reply) { id_ = reply.text(); });
      if (!calls.wait(deadline, unresponsive_after)) {
        throw Error(Code::Unresponsive, "the accessibility bus is not responding", "run `doctor`");
      }
    }
    return id_.empty() ? variable(environment_, "DISPLAY") : id_;
  }

  Windows& windows() override { return *windows_; }
  Accessibility& accessibility() override { return *accessibility_; }
  Input& input() override { return *input_; }
  Screen& screen() override { return *screen_; }
  Clipboard& clipboard() override { return *clipboard_; }
  Notifications& notifications() override { return *notifications_; }
  Processes& processes() override { return processes_; }

  bool supports_parallel_reads() const override { return true; }

  bool is_private() const override { return is_private_desktop(environment_); }

  std::unique_ptr<AwakeHold> keep_awake(Deadline deadline) override {
    auto hold = std::make_unique<Inhibition>(environment_);
    return hold->bus.inhibit_screen_saver(deadline) ? std::move(hold) : nullptr;
  }

  std::vector<Check> diagnose(Windows& listed, bool fix, Deadline deadline) override {
    return diagnose_desktop({environment_, bus_.get(), *server_, listed}, fix, deadline);
  }

 private:
  Context context_;
  const Environment& environment_ = context_.environment;
  std::unique_ptr<x11::Connection> x_;
  Bus bus_;
  std::unique_ptr<DisplayServer> server_;
  std::unique_ptr<Windows> windows_;
  std::unique_ptr<Accessibility> accessibility_;
  std::unique_ptr<Input> input_;
  std::unique_ptr<Screen> screen_;
  std::unique_ptr<Clipboard> clipboard_;
  std::unique_ptr<Notifications> notifications_;
  LinuxProcesses processes_;
  std::string id_;
};

}  // namespace

std::unique_ptr<Platform> open_platform(const Context& context, Deadline deadline) {
  return std::make_unique<LinuxPlatform>(context, deadline);
}

}  // namespace deskhand
