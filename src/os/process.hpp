// A request to start a program, and the process that results.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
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
};

/// A launched program. The program keeps running when this object is destroyed.
class Child {
 public:
  virtual ~Child() = default;
  virtual std::int64_t pid() const = 0;
  /// Returns nothing while the program runs.
  virtual std::optional<int> exit_code() = 0;
  /// Returns whether `process` is this program or was started by this program.
  virtual bool includes(const ProcessId& process) = 0;
  virtual void kill() = 0;
};

}  // namespace deskhand
