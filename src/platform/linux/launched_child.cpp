#include "platform/linux/launched_child.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <set>
#include <utility>

#include "base/clock.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"

namespace deskhand {
namespace {

/// A daemon leaves its parent and its session, but it keeps this variable.
constexpr const char* launch_id_variable = "DESKHAND_LAUNCH_ID";

class LaunchedChild : public Child {
 public:
  explicit LaunchedChild(const SpawnRequest& request)
      : launch_id_(variable(request.environment, launch_id_variable)), spawned_(request) {}

  std::int64_t pid() const override { return spawned_.pid(); }
  std::optional<int> exit_code() override { return spawned_.exit_code(); }

  bool includes(const ProcessId& process) override {
    // The child leads a session. Its descendants stay in that session even after the child has
    // ended, unless they start sessions of their own.
    return std::ranges::any_of(lineage_of(process.pid), [&](std::int64_t ancestor) {
      const std::optional<ProcessInfo> info = process_info(ancestor);
      if (!info) return false;
      if (sessions_.contains(info->session)) return true;
      if (variable(environment_of(ancestor), launch_id_variable) != launch_id_) return false;
      // The session is remembered, because a program may overwrite its environment later.
      sessions_.insert(info->session);
      return true;
    });
  }

  std::vector<CommandWords> running_commands() override {
    std::vector<CommandWords> commands;
    for (const std::string& name : file_names("/proc")) {
      const std::optional<std::int64_t> other = parse_integer(name);
      if (!other || older_.contains(name) || !includes({*other})) continue;
      CommandWords command = command_line_of(*other);
      // A process shows no command for a moment while it starts another program.
      commands.push_back(command.empty() ? CommandWords{""} : std::move(command));
    }
    return commands;
  }

  void kill() override {
    if (!exit_code()) ::kill(static_cast<pid_t>(pid()), SIGKILL);
  }

 private:
  static std::set<std::string> names_in_proc() {
    const std::vector<std::string> names = file_names("/proc");
    return {names.begin(), names.end()};
  }

  std::string launch_id_;
  /// The entries of /proc from before the start.
  std::set<std::string> older_ = names_in_proc();
  Spawned spawned_;
  std::set<std::int64_t> sessions_{spawned_.pid()};
};

}  // namespace

std::unique_ptr<Child> launch_child(SpawnRequest request) {
  static std::atomic<unsigned> launches = 0;
  request.environment[launch_id_variable] =
      formatted("{}-{}-{}", getpid(), wall_time(), launches++);
  return std::make_unique<LaunchedChild>(request);
}

}  // namespace deskhand
