// What /proc tells of other processes.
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
  /// By a signal such as SIGSTOP.
  bool stopped = false;
  /// The kernel's short name for it.
  std::string command;
};

/// Nothing once the process has ended, whether or not it has been waited for.
std::optional<ProcessInfo> process_info(std::int64_t pid);
std::vector<ProcessInfo> processes_of_this_user();
bool is_alive(const ProcessId& process);

/// `pid` and its ancestors.
std::vector<std::int64_t> lineage_of(std::int64_t pid);
/// The file name of its program.
std::string program_name(const ProcessInfo& process);
/// In milliseconds since 1970.
std::int64_t start_time(const ProcessId& process);
/// As it was when the process started. Empty where it cannot be read.
Environment environment_of(std::int64_t pid);

}  // namespace deskhand
