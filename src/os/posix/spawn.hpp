// Starts other programs without a shell. A program inherits only the descriptors that the request
// names.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "os/process.hpp"

namespace deskhand {

struct SpawnRequest {
  std::vector<std::string> command;
  Environment environment;
  std::string folder = "/";
  /// The file that receives the program's output and errors. The program then has no input, and
  /// runs in its own session. If the path is empty, the program shares this process's streams and
  /// terminal.
  std::string log_path;
  /// Unless this is negative, the descriptor becomes the program's descriptor 3.
  int third_descriptor = -1;
};

/// Searches the environment's PATH for `program`, and returns the file's path. A name that contains
/// a slash is a path already, and is resolved against `folder`.
std::optional<std::string> find_program(const std::string& program, const Environment& environment,
                                        const std::string& folder = "/");

/// A child of this process. If the child outlives this object, a thread reaps the child when it
/// ends.
class Spawned {
 public:
  explicit Spawned(const SpawnRequest& request);
  Spawned(const Spawned&) = delete;
  Spawned& operator=(const Spawned&) = delete;
  ~Spawned();

  std::int64_t pid() const { return pid_; }
  /// Returns nothing while the child runs. If a signal ended the child, the code is 128 plus the
  /// signal's number. The code may be `unknown_exit_code`.
  std::optional<int> exit_code();

 private:
  int pid_ = 0;
  std::unique_ptr<ExitWatch> exit_watch_;
  std::optional<int> exit_code_;
};

}  // namespace deskhand
