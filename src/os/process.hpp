// A request to start a program, and the process that results.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/app.hpp"
#include "model/context.hpp"
#include "model/window.hpp"

namespace deskhand {

/// A program counts as unresponsive when it has not answered for this long.
inline constexpr Duration unresponsive_after{1600};

struct LaunchRequest {
  std::string program;
  std::vector<std::string> arguments;
  /// The file that receives the program's standard output and standard error.
  std::string log_path;
  /// These variables are added to the caller's environment, and replace variables of the same name.
  Environment variables;
  /// The working folder. An empty path means the caller's working folder.
  std::string folder;
  /// deskhand itself chose the program and its arguments, and the program opens no window.
  bool is_own_helper = false;
  /// If this is set, the system opens it, and `program` is only the name that the caller gave.
  std::optional<Opening> opening;
};

/// Stands for the exit code of a child if the system has discarded the real code. That can happen
/// in a host program that ignores SIGCHLD, or that reaps all of its children.
inline constexpr int unknown_exit_code = std::numeric_limits<int>::min();

/// How a process ended. Both fields are empty if the system does not tell.
struct ProcessEnd {
  std::optional<int> exit_code;
  /// The signal or exception that ended the process, such as "SIGSEGV". It is empty if the process
  /// ended by itself.
  std::string crash;
};

/// Learns how one process ends. The process need not be a child of this process.
class ExitWatch {
 public:
  virtual ~ExitWatch() = default;
  /// Returns nothing while the process runs. A process counts as ended from the moment at which its
  /// connections to other processes may close.
  virtual std::optional<ProcessEnd> end() = 0;
};

/// A program, followed by its arguments.
using CommandWords = std::vector<std::string>;

/// A launched program. The program keeps running when this object is destroyed.
class Child {
 public:
  virtual ~Child() = default;
  virtual std::int64_t pid() const = 0;
  /// Returns nothing while the program runs. The code may be `unknown_exit_code`.
  virtual std::optional<int> exit_code() = 0;
  /// Returns whether `process` is this program or was started by this program.
  virtual bool includes(const ProcessId& process) = 0;
  /// Returns whether the window is a terminal that shows the console of a process that this child
  /// `includes`.
  virtual bool is_shown_in(const Window& /*window*/) { return false; }
  /// Returns the command of each running process that this child `includes`. The arguments are
  /// left out where the system does not tell them.
  virtual std::vector<CommandWords> running_commands() { return {}; }
  virtual void kill() = 0;
};

}  // namespace deskhand
