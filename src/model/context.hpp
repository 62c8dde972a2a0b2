// All that a command knows of its caller. Nothing below the front ends reads process globals.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace deskhand {

using Environment = std::map<std::string, std::string, std::less<>>;

/// Empty where the variable is not set.
inline std::string variable(const Environment& environment, std::string_view name) {
  const auto found = environment.find(name);
  return found == environment.end() ? std::string() : found->second;
}

/// When the real keyboard and pointer may be used.
enum class InputPolicy : std::uint8_t {
  /// For `type` and `key`, and for `fill` where a field has no value interface.
  WhereNeeded,
  /// For every action.
  Headed,
  Headless,
};

struct Context {
  Environment environment;
  /// The variables that `set_secrets_aside` took out of it.
  Environment secrets;
  /// The caller's working folder.
  std::string folder;
  /// The name of a private desktop; empty for the user's own.
  std::string desktop;
  /// Windows of this process and its ancestors are the caller's terminal or client.
  std::int64_t caller_pid = 0;
  /// The native id of the caller's terminal window, where that need not be an ancestor's; else 0.
  std::uint64_t caller_window = 0;
  InputPolicy input = InputPolicy::WhereNeeded;
  /// The caller is a client that does not share our folder, and is shown pictures in the reply. Its
  /// paths must be absolute and local.
  bool is_client = false;
  /// deskhand is a library in the caller's process, and has no program of its own to start.
  bool is_embedded = false;
  /// Set from another thread or a signal handler to end the command.
  const std::atomic<bool>* cancelled = nullptr;
  /// Told, now and then, what a long command is waiting for.
  std::function<void(const std::string&)> progress;
};

}  // namespace deskhand
