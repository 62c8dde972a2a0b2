// A small process that holds the connections to one program between short commands. It sends no
// message itself, and ends with the program. Commands work without it, and are then slower.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "os/posix/socket_file.hpp"

namespace deskhand::atspi {

/// An idle connection has no call in flight, and goes to the next command. A parked connection only
/// stays open.
enum class Deposit : char { Idle = 'I', Parked = 'P' };

class SocketKeeper {
 public:
  /// `name` is the name of the keeper's socket file in `folder`.
  SocketKeeper(const std::string& folder, const std::string& name) : file_(folder, name) {}

  bool is_running() const { return static_cast<bool>(file_.connect()); }
  /// The keeper takes deposits as soon as this returns.
  void start(const Environment& environment) const;
  /// Gives the keeper a copy of the descriptor. Returns false if no keeper runs.
  bool deposit(int connection, Deposit kind) const;
  /// The descriptor is empty if no keeper runs, or if the keeper has no idle connection.
  Descriptor withdraw() const;

 private:
  SocketFile file_;
};

/// Runs the keeper and returns its exit code, if `arguments` ask for the keeper.
std::optional<int> run_socket_keeper(const std::vector<std::string>& arguments);

}  // namespace deskhand::atspi
