// Reads information about processes from /proc.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "model/window.hpp"

namespace deskhand {

struct ProcessInfo {
  ProcessId id;
  std::int64_t parent = 0;
  std::int64_t session = 0;
  /// A signal such as SIGSTOP has stopped the process.
  bool stopped = false;
  /// The kernel's short name for the process.
  std::string command;
};

/// A process that its parent has not yet reaped.
struct ProcessState {
  ProcessInfo info;
  /// Every thread has ended.
  bool has_ended = false;
  /// The status as `waitpid` will give it. It is set once the main thread has begun to exit.
  std::optional<int> wait_status;
};

std::optional<ProcessState> process_state(std::int64_t pid);
/// Returns nothing if the process has ended, even if its parent has not yet reaped it.
std::optional<ProcessInfo> process_info(std::int64_t pid);
std::vector<ProcessInfo> processes_of_this_user();
bool is_alive(const ProcessId& process);

/// Returns `pid`, followed by the pids of its ancestors.
std::vector<std::int64_t> lineage_of(std::int64_t pid);
/// Returns the file name of the process's program.
std::string program_name(const ProcessInfo& process);
/// Returns the time at which the process started, in milliseconds since 1970.
std::int64_t start_time(const ProcessId& process);
/// Returns the program and the arguments of the process. The result is empty if they cannot be
/// read.
std::vector<std::string> command_line_of(std::int64_t pid);
/// Returns the environment with which the process started. The result is empty if it cannot be
/// read.
Environment environment_of(std::int64_t pid);

}  // namespace deskhand
