// Assembles the Windows backend, and implements its processes and notifications.
#include "platform/platform.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/own_program.hpp"
#include "os/windows/process_family.hpp"
#include "os/windows/processes.hpp"
#include "os/windows/spawn.hpp"
#include "os/windows/user_environment.hpp"
#include "platform/chromium.hpp"
#include "platform/notifications.hpp"
#include "platform/windows/accessibility/java/enable.hpp"
#include "platform/windows/accessibility/router.hpp"
#include "platform/windows/devices/clipboard.hpp"
#include "platform/windows/devices/input.hpp"
#include "platform/windows/devices/screen.hpp"
#include "platform/windows/doctor.hpp"
#include "platform/windows/launching/associations.hpp"
#include "platform/windows/launching/shell_open.hpp"
#include "platform/windows/launching/start_menu.hpp"
#include "platform/windows/power.hpp"
#include "platform/windows/self_test_window.hpp"
#include "platform/windows/top_level/callers_windows.hpp"
#include "platform/windows/top_level/window_list.hpp"
#include "platform/windows/window_handle.hpp"
#include "platform/windows/window_station.hpp"

namespace deskhand {
namespace win {
namespace {

/// Adds the accessibility flags if the program is based on Chromium. An Electron program has
/// Chromium's resource file beside it. The browsers keep that file in a subfolder, so they are
/// recognised by name.
void add_chromium_flags(const std::string& path, std::vector<std::string>& arguments) {
  const std::string folder = path.substr(0, path.find_last_of("\\/") + 1);
  const std::string name = lower_case(path.substr(folder.size()));
  const bool is_browser = name == "chrome.exe" || name == "msedge.exe" || name == "brave.exe";
  if (is_browser || kind_of_file(folder + "chrome_100_percent.pak") == FileKind::File)
    insert_chromium_flags(arguments);
}

class WindowsProcesses : public Processes {
 public:
  explicit WindowsProcesses(const Context& context) : context_(context), callers_(context) {}

  std::unique_ptr<Child> launch(const LaunchRequest& request, Deadline deadline) override {
    const Context context = launch_context();
    LaunchRequest accessible = request;
    if (request.opening) {
      // The shell passes arguments only to an application, and not to a document's program.
      if (!request.opening->has_content())
        add_chromium_flags(request.opening->app.program, accessible.arguments);
      if (!is_store_app(request.opening->app))
        switch_on_java_bridge(request.opening->app.program, context.environment, accessible);
      return open_through_shell(accessible, context, deadline);
    }
    if (const std::optional<std::string> path = find_program(request.program, context)) {
      add_chromium_flags(*path, accessible.arguments);
      switch_on_java_bridge(*path, context.environment, accessible);
    }
    return spawn(accessible, context);
  }

  bool is_program(const std::string& name) override {
    return win::is_program(name, launch_context());
  }
  std::vector<App> installed_apps(Deadline deadline) override { return start_menu_apps(deadline); }
  Opening opening_of(Opening::Kind kind, const std::string& target, Deadline deadline) override {
    return kind == Opening::Kind::Uri ? opening_of_uri(target, deadline)
                                      : opening_of_document(target, deadline);
  }
  bool has_app_id(const Window& window, const App& app) override {
    return is_store_app(app) &&
           lower_case(package_app_id_of(window.process.pid)) == lower_case(app.id);
  }

  LaunchRequest test_dialog(const std::string& title) override {
    return {own_program_path(), {test_window_flag, title}};
  }

  bool is_running(const ProcessId& process) override {
    const std::optional<ProcessInfo> info = process_info(process.pid);
    return info && info->id == process;
  }

  std::unique_ptr<ExitWatch> watch_exit(const ProcessId& process) override {
    return watch_exit_of(process);
  }

  CommandWords command_of(const ProcessId& process) override { return win::command_of(process); }

  void kill(const Window& window, Deadline /*deadline*/) override {
    require_access(window);
    // The process is opened before it is checked, because Windows cannot reuse the pid while the
    // handle is open.
    const KernelHandle process(
        OpenProcess(PROCESS_TERMINATE, FALSE, static_cast<DWORD>(window.process.pid)));
    const DWORD refusal = GetLastError();
    if (!is_running(window.process)) return;
    // A Store app's window is listed under ApplicationFrameHost while the app's content is not
    // inside the frame.
    if (lower_case(window.process_name) == "applicationframehost.exe") {
      throw Error(Code::Unsupported, "this window's process shows the frames of all Store apps",
                  "use `windows close`");
    }
    if (window.process.pid == process_of(GetShellWindow()))
      throw Error(Code::Unsupported, "this window's process also shows the taskbar and the desktop",
                  "use `windows close`");
    if (!process || TerminateProcess(process.get(), 1) == FALSE)
      throw system_error("end the program", process ? GetLastError() : refusal);
  }

  bool is_callers(const Window& window) override { return callers_.includes(window); }

 private:
  /// Returns the caller's context, with the environment that a launched program gets.
  Context launch_context() const {
    Context context = context_;
    context.environment = launch_environment(context_);
    return context;
  }

  Context context_;
  CallersWindows callers_;
};

/// Windows lets only packaged apps listen to notifications, so deskhand reads them from the shell's
/// accessibility tree.
class ShellNotifications : public Notifications {
 public:
  bool are_shown_in(const Window& window, Deadline /*deadline*/) override {
    return window.shell_part == Surface::Notifications;
  }
  std::unique_ptr<NotificationListener> listen(Deadline /*deadline*/) override { return nullptr; }
  NotificationHistory heard(Deadline /*deadline*/) override {
    return {.caveat =
                "only toasts on screen are listed, and the notification centre while it is open; "
                "its button is in `snapshot --surface tray`"};
  }
  void invoke(const MonitoredNotification& /*notification*/, const std::string& /*key*/,
              Deadline /*deadline*/) override {
    throw Error(Code::Internal, "no notification is heard on Windows");
  }
  void dismiss(std::optional<std::uint64_t> /*id*/, Deadline /*deadline*/) override {}
};

class WindowsPlatform : public Platform {
 public:
  explicit WindowsPlatform(const Context& context)
      : accessibility_(make_accessibility(context)),
        input_(make_input(context)),
        processes_(context) {}

  /// The session number is enough. Refs also hold a process's start time, which is absolute on
  /// Windows, so refs from different logons cannot be confused.
  std::string desktop_id(Deadline /*deadline*/) override {
    return formatted("session {}", own_station().session);
  }

  Windows& windows() override { return *windows_; }
  Accessibility& accessibility() override { return *accessibility_; }
  Input& input() override { return *input_; }
  Screen& screen() override { return *screen_; }
  Clipboard& clipboard() override { return *clipboard_; }
  Notifications& notifications() override { return notifications_; }
  Processes& processes() override { return processes_; }
  std::unique_ptr<AwakeHold> keep_awake(Deadline /*deadline*/) override { return request_power(); }

  std::vector<Check> diagnose(Windows& listed, bool /*fix*/, Deadline deadline) override {
    return diagnose_desktop(listed, deadline);
  }

 private:
  std::unique_ptr<Windows> windows_ = make_windows();
  std::unique_ptr<Accessibility> accessibility_;
  std::unique_ptr<Input> input_;
  std::unique_ptr<Screen> screen_ = make_screen();
  std::unique_ptr<Clipboard> clipboard_ = make_clipboard();
  ShellNotifications notifications_;
  WindowsProcesses processes_;
};

}  // namespace
}  // namespace win

std::unique_ptr<Platform> open_platform(const Context& context, Deadline /*deadline*/) {
  if (!context.desktop.empty()) throw win::no_private_desktops();
  win::require_desktop(win::own_station());
  return std::make_unique<win::WindowsPlatform>(context);
}

}  // namespace deskhand
