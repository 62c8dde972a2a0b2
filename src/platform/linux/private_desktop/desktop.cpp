#include "platform/private_desktop.hpp"

#include <ftw.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"
#include "os/own_program.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/spawn.hpp"
#include "os/posix/system.hpp"
#include "platform/linux/atspi/toolkits/enable.hpp"
#include "platform/linux/discovery.hpp"
#include "platform/linux/private_desktop/launched.hpp"
#include "platform/linux/private_desktop/servers.hpp"

namespace deskhand {
namespace {

/// The prefix is short, because sockets are made in the folder and a socket's path has at most 107
/// bytes.
constexpr std::string_view folder_prefix = "/tmp/deskhand-";
constexpr Duration time_to_quit{1500};
constexpr Duration time_to_stop{10'000};

std::unique_ptr<FileLock> lock_desktop(const Context& context, const std::string& name,
                                       Deadline deadline) {
  constexpr std::size_t lock_files = 251;
  const std::size_t slot =
      std::hash<std::string>()(desktop_record_path(context, name)) % lock_files;
  auto lock = lock_file(formatted("{}/desktop-{}", state_folder(context, "locks"), slot), deadline);
  if (lock) return lock;
  throw Error(Code::Timeout, "another deskhand command is still starting or stopping this desktop");
}

/// Returns the processes whose environment has the desktop's token or that `launch` started there,
/// and all their descendants. This process and its ancestors are left out, as they may be running
/// on the desktop.
std::vector<ProcessId> members_of(const Environment& desktop, std::set<std::int64_t>& sessions) {
  const std::string token = variable(desktop, desktop_token_variable);
  const std::vector<ProcessId> launched = launched_on(desktop);
  const std::vector<std::int64_t> spared = lineage_of(getpid());
  std::vector<ProcessInfo> others = processes_of_this_user();
  std::erase_if(others, [&](const ProcessInfo& process) {
    return std::ranges::find(spared, process.id.pid) != spared.end();
  });
  std::vector<ProcessId> members;
  const auto move_over = [&](const auto& belongs) {
    return std::erase_if(others, [&](const ProcessInfo& process) {
      if (!belongs(process)) return false;
      members.push_back(process.id);
      if (process.session == process.id.pid) sessions.insert(process.session);
      return true;
    });
  };
  move_over([&](const ProcessInfo& process) {
    return std::ranges::find(launched, process.id) != launched.end() ||
           variable(environment_of(process.id.pid), desktop_token_variable) == token;
  });
  while (move_over([&](const ProcessInfo& process) {
           return sessions.contains(process.session) ||
                  std::ranges::find(members, process.parent, &ProcessId::pid) != members.end();
         }) > 0) {
  }
  return members;
}

void end_processes(const Environment& desktop) {
  const Deadline to_quit(time_to_quit);
  const Deadline to_stop(time_to_stop);
  std::set<std::int64_t> sessions;
  std::vector<ProcessId> asked;
  for (;;) {
    for (const ProcessId& member : members_of(desktop, sessions)) {
      if (std::ranges::find(asked, member) != asked.end()) continue;
      kill(static_cast<pid_t>(member.pid), SIGTERM);
      kill(static_cast<pid_t>(member.pid), SIGCONT);
      asked.push_back(member);
    }
    // An ending process loses its environment before it is gone, so each process is tracked by its
    // id.
    std::erase_if(asked, std::not_fn(is_alive));
    if (asked.empty() && members_of(desktop, sessions).empty()) return;
    for (const ProcessId& member : to_quit.passed() ? asked : std::vector<ProcessId>()) {
      kill(static_cast<pid_t>(member.pid), SIGKILL);
    }
    if (to_stop.passed()) {
      throw Error(Code::Failed, "a process of the desktop does not end",
                  "run `desktop stop` again");
    }
    to_stop.sleep(Duration{10});
  }
}

void remove_folder(const std::string& folder) {
  if (!folder.starts_with(folder_prefix) ||
      folder.find('/', folder_prefix.size()) != std::string::npos) {
    return;
  }
  // A portal may still have the user's documents mounted in the folder, so the walk enters no
  // mount.
  constexpr int max_open = 16;
  const auto remove_entry = [](const char* path, const struct stat*, int, FTW*) {
    std::remove(path);
    return 0;
  };
  nftw(folder.c_str(), remove_entry, max_open, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

void tear_down(const Context& context, const DesktopRecord& record) {
  if (!variable(record.variables, desktop_token_variable).empty()) end_processes(record.variables);
  remove_folder(variable(record.variables, "XDG_RUNTIME_DIR"));
  remove_file(desktop_record_path(context, record.name));
}

class OwnedDesktop : public TemporaryDesktop {
 public:
  OwnedDesktop(const Context& context, ScreenSize size, Deadline deadline)
      : context_(context),
        name_(std::string(temporary_prefix) + random_token().substr(0, 8)),
        size_(size) {
    // If this process is killed, the pipe closes without a line, and the watchdog stops the
    // desktop.
    Pipe pipe = make_pipe();
    Environment environment = context.environment;
    environment.erase(desktop_token_variable);
    watchdog_.emplace(SpawnRequest{
        .command = {"/bin/sh", "-c",
                    R"(read -r _ <&3 || exec "$0" --dialect deskhand desktop stop "$1")",
                    own_program_path(), name_},
        .environment = environment,
        .folder = context.folder,
        .log_path = "/dev/null",
        .third_descriptor = pipe.read_end.get()});
    lifeline_ = std::move(pipe.write_end);
    start_desktop(context, name_, size, deadline);
  }
  OwnedDesktop(const OwnedDesktop&) = delete;
  OwnedDesktop& operator=(const OwnedDesktop&) = delete;

  ~OwnedDesktop() override {
    try {
      const Deadline deadline(time_to_stop);
      stop_desktop(context_, name_, deadline);
      write_all(lifeline_.get(), "\n");
      while (watchdog_ && !watchdog_->exit_code() && !deadline.passed())
        deadline.sleep(Duration{1});
    } catch (const Error&) {
      // The watchdog tries again.
      lifeline_ = Descriptor();
    }
  }

  const std::string& name() const override { return name_; }

  bool restart_if_ended(Deadline deadline) override {
    const std::optional<DesktopRecord> record = load_desktop_record(context_, name_);
    if (record && record->is_running()) return false;
    start_desktop(context_, name_, size_, deadline);
    return true;
  }

 private:
  Context context_;
  std::string name_;
  ScreenSize size_;
  std::optional<Spawned> watchdog_;
  Descriptor lifeline_;
};

}  // namespace

PrivateDesktop start_desktop(const Context& context, const std::string& name, ScreenSize size,
                             Deadline deadline) {
  const std::unique_ptr<FileLock> lock = lock_desktop(context, name, deadline);
  if (const std::optional<DesktopRecord> earlier = load_desktop_record(context, name)) {
    if (earlier->is_running()) return {name, earlier->variables};
    tear_down(context, *earlier);
  }
  if (const auto missing = missing_desktop_packages(context.environment); !missing.empty()) {
    throw Error(Code::Unsupported, formatted("a private desktop needs {}", join(missing, ", ")),
                formatted("on Debian or Ubuntu: sudo apt-get install {}", join(missing, " ")));
  }
  std::string folder = std::string(folder_prefix) + "XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw system_error("make a folder in /tmp", errno);
  DesktopRecord record{name,
                       {{desktop_token_variable, random_token()}, {"XDG_RUNTIME_DIR", folder}}};
  try {
    // The record is saved first, so that `stop` finds the servers even if this process is killed.
    save_desktop_record(context, record);
    start_servers(context, record, size, deadline);
    save_desktop_record(context, record);
  } catch (const Error&) {
    tear_down(context, record);
    throw;
  }
  return {name, record.variables};
}

bool stop_desktop(const Context& context, const std::string& name, Deadline deadline) {
  const std::unique_ptr<FileLock> lock = lock_desktop(context, name, deadline);
  const std::optional<DesktopRecord> record = load_desktop_record(context, name);
  if (record) tear_down(context, *record);
  return record.has_value();
}

std::vector<PrivateDesktop> list_desktops(const Context& context) {
  std::vector<PrivateDesktop> desktops;
  for (const DesktopRecord& record : load_desktop_records(context)) {
    desktops.push_back({record.name, record.variables, record.is_running()});
  }
  return desktops;
}

std::unique_ptr<TemporaryDesktop> start_temporary_desktop(const Context& context, ScreenSize size,
                                                          Deadline deadline) {
  return std::make_unique<OwnedDesktop>(context, size, deadline);
}

int run_on_desktop(const Context& context, const std::vector<std::string>& command) {
  Spawned child({.command = command,
                 .environment = with_accessibility(desktop_environment(context)),
                 .folder = context.folder});
  for (bool told = false;; Deadline(Deadline::max_block_time).sleep(Duration{5})) {
    if (const std::optional<int> code = child.exit_code()) return *code;
    if (context.cancelled != nullptr && *context.cancelled && !std::exchange(told, true)) {
      kill(static_cast<pid_t>(child.pid()), SIGTERM);
    }
  }
}

}  // namespace deskhand
