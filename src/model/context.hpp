// Everything that a command knows about its caller. Code below the front ends reads the caller's
// environment and folder from here, because in the daemon the process's own values are different.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace deskhand {

using Environment = std::map<std::string, std::string, std::less<>>;

/// Returns the value of a variable, or an empty text if the variable is not set.
inline std::string variable(const Environment& environment, std::string_view name) {
  const auto found = environment.find(name);
  return found == environment.end() ? std::string() : found->second;
}

/// Says when a command may use the real keyboard and pointer.
enum class InputPolicy : std::uint8_t {
  /// Real input is used for `type` and `key`, and for `fill` if the field has no value interface.
  WhereNeeded,
  /// Real input is used for every action.
  Headed,
  /// Real input is never used.
  Headless,
};

struct Context {
  Environment environment;
  /// The secret variables, which `set_secrets_aside` moved here from `environment`.
  Environment secrets;
  /// The variables that the caller has unset on purpose. A launched program does not get them, even
  /// on a system where it otherwise gets all of the user's variables.
  std::set<std::string> unset_variables;
  /// The caller's working folder.
  std::string folder;
  /// The name of the private desktop to use. An empty name means the user's own desktop.
  std::string desktop;
  /// The caller's process. Its windows and its ancestors' windows are the caller's terminal or
  /// client.
  std::int64_t caller_pid = 0;
  /// The handle of the caller's terminal window, on a system where that window may belong to a
  /// process that is not an ancestor. Otherwise the value is 0.
  std::uint64_t caller_window = 0;
  InputPolicy input = InputPolicy::WhereNeeded;
  /// The caller is a client that does not share our working folder, and that receives pictures
  /// inside the reply. The paths that a client gives must be absolute and local.
  bool is_client = false;
  /// deskhand runs as a library in the caller's process, so there is no deskhand program to start.
  bool is_embedded = false;
  /// Another thread or a signal handler sets this flag to cancel the command.
  const std::atomic<bool>* cancelled = nullptr;
  /// A long command calls this function from time to time, to report what it is waiting for.
  std::function<void(const std::string&)> progress;
};

}  // namespace deskhand
