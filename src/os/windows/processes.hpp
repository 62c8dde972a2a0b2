// Information about processes: their identity, their ancestors and their privileges.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/window.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

struct ProcessInfo {
  ProcessId id;
  std::int64_t parent = 0;
  /// The file name of the executable, without its folder.
  std::string name;
  /// The start time, in milliseconds since 1970.
  std::int64_t started_at = 0;
};

/// Returns the process's `ProcessId::start`.
std::uint64_t start_time_of(HANDLE process);
/// Returns nothing if the process has ended. If Windows refuses to open the process, only the pid
/// is filled in.
std::optional<ProcessInfo> process_info(std::int64_t pid);
/// Returns the words of the process's command line, or nothing if Windows refuses to show them.
std::vector<std::string> command_of(const ProcessId& process);
/// Returns the app id of a Store app's process, or an empty string for any other process.
std::string package_app_id_of(std::int64_t pid);
/// Returns `pid` and then its ancestors, up to and including the first ancestor that has ended.
std::vector<std::int64_t> ancestry_of(std::int64_t pid);

/// Returns whether Windows blocks our messages and input to the process, as it does for an elevated
/// process.
bool is_access_denied(std::int64_t pid);
bool is_elevated();

std::string user_sid();
/// Returns a digest of the process's user, session and integrity level. Returns an empty string if
/// the user or the session cannot be queried.
std::string security_context_of(std::int64_t pid);

}  // namespace deskhand::win
