// A program to start, and the process that was started.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"
#include "model/window.hpp"

namespace deskhand {

/// A program that says nothing for this long is unresponsive.
inline constexpr Duration unresponsive_after{1600};

struct LaunchRequest {
  std::string program;
  std::vector<std::string> arguments;
  /// Takes the program's standard output and error.
  std::string log_path;
  /// Beside, or in place of, the caller's variables.
  Environment variables;
  /// Empty for the caller's.
  std::string folder;
  /// deskhand chose the program and its arguments, and it opens no window.
  bool is_own_helper = false;
};

/// A launched program. It runs on when this is destroyed.
class Child {
 public:
  virtual ~Child() = default;
  virtual std::int64_t pid() const = 0;
  /// Nothing while it runs.
  virtual std::optional<int> exit_code() = 0;
  /// Whether `process` is this program or was started by it.
  virtual bool includes(const ProcessId& process) = 0;
  virtual void kill() = 0;
};

}  // namespace deskhand
