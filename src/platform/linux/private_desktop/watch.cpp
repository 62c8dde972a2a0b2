// Shows a private desktop to a person, through TigerVNC's server and viewer.
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/posix/spawn.hpp"
#include "platform/linux/private_desktop/record.hpp"
#include "platform/private_desktop.hpp"

namespace deskhand {
namespace {

/// Returns the first of the programs that is installed. Debian renames TigerVNC's programs.
std::optional<std::string> first_installed(std::initializer_list<const char*> names,
                                           const Environment& environment) {
  for (const char* name : names) {
    if (std::optional<std::string> path = find_program(name, environment)) return path;
  }
  return std::nullopt;
}

Error did_not_start(std::string_view what, const std::string& log_path) {
  constexpr std::size_t max_log_bytes = 1U << 20U;
  const std::string log(trim(repair_utf8(read_file(log_path, max_log_bytes).value_or(""))));
  return {Code::Failed, formatted("{} did not start: {}", what, quote(elide_middle(log, 400)))};
}

/// Returns the server's socket.
std::string start_vnc_server(const Context& context, const DesktopRecord& record,
                             Deadline deadline) {
  const std::string folder = variable(record.variables, "XDG_RUNTIME_DIR");
  std::string socket = folder + "/vnc";
  const std::unique_ptr<FileLock> lock = lock_file(socket + ".lock", deadline);
  if (is_listening("unix:path=" + socket)) return socket;
  const std::optional<std::string> program =
      first_installed({"X0tigervnc", "x0vncserver"}, context.environment);
  if (!program) {
    throw Error(Code::Unsupported, "watching a desktop needs TigerVNC's server",
                "install the package tigervnc-scraping-server (Debian, Ubuntu) or tigervnc-server "
                "(Fedora, RHEL)");
  }
  // The server needs no password, because it opens no TCP port and only this user can enter the
  // socket's folder. A viewer cannot resize the desktop.
  Spawned server(
      {.command = {*program, "-rfbport=-1", "-rfbunixpath=" + socket, "-SecurityTypes=None",
                   "-AlwaysShared", "-AcceptSetDesktopSize=0", "-desktop=deskhand " + record.name},
       .environment = on_desktop(context.environment, record),
       .log_path = socket + ".log"});
  while (!is_listening("unix:path=" + socket)) {
    if (server.exit_code()) throw did_not_start("the VNC server", socket + ".log");
    deadline.check();
    deadline.sleep(Duration{10});
  }
  return socket;
}

}  // namespace

DesktopWatch watch_desktop(const Context& context, const std::string& name, bool is_view_only,
                           Deadline deadline) {
  const std::optional<DesktopRecord> record = load_desktop_record(context, name);
  if (!record || !record->is_running()) {
    throw Error(Code::NoDesktop, formatted("no private desktop named {} is running", name),
                "`desktop list` lists the private desktops");
  }
  DesktopWatch watch{.socket = start_vnc_server(context, *record, deadline)};
  const std::string display = variable(context.environment, "DISPLAY");
  const std::optional<std::string> program =
      first_installed({"xtigervncviewer", "vncviewer"}, context.environment);
  if (display.empty() || display == variable(record->variables, "DISPLAY")) {
    watch.obstacle = "DISPLAY names no other screen to show it on";
  } else if (!program) {
    watch.obstacle =
        "the package tigervnc-viewer (Debian, Ubuntu) or tigervnc (Fedora, RHEL) is not installed";
  } else {
    const std::string log_path = watch.socket + "-viewer.log";
    remove_file(log_path);
    // The person's clipboard is kept apart from the agent's clipboard.
    Spawned viewer({.command = {*program, formatted("-ViewOnly={:d}", is_view_only),
                                "-RemoteResize=0", "-SendClipboard=0", "-AcceptClipboard=0",
                                "-AlertOnFatalError=0", "-ReconnectOnError=0", watch.socket},
                    .environment = context.environment,
                    .log_path = log_path});
    // A viewer that cannot open its screen ends at once.
    for (const Deadline trial = deadline.within(Duration{500}); !trial.passed();
         trial.sleep(Duration{10})) {
      if (viewer.exit_code()) throw did_not_start("the VNC viewer", log_path);
    }
    watch.viewer = viewer.pid();
  }
  return watch;
}

}  // namespace deskhand
