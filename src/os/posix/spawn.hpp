// Starts other programs, with no shell and none of this process's descriptors but those named.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"

namespace deskhand {

struct SpawnRequest {
  std::vector<std::string> command;
  Environment environment;
  std::string folder = "/";
  /// Takes the output and errors of a program that runs in a session of its own, with no input.
  /// If empty, the program shares this process's streams and terminal.
  std::string log_path;
  /// Becomes the program's descriptor 3.
  int third_descriptor = -1;
};

/// The file that the environment's PATH gives for `program`.
std::optional<std::string> find_program(const std::string& program, const Environment& environment,
                                        const std::string& folder = "/");

/// A child of this process. One that outlives this object is still waited for.
class Spawned {
 public:
  explicit Spawned(const SpawnRequest& request);
  Spawned(const Spawned&) = delete;
  Spawned& operator=(const Spawned&) = delete;
  ~Spawned();

  std::int64_t pid() const { return pid_; }
  /// Nothing while it runs; 128 and the signal's number if a signal ended it.
  std::optional<int> exit_code();

 private:
  int pid_ = 0;
  std::optional<int> exit_code_;
};

}  // namespace deskhand
