// The two locks that make concurrent commands take turns. The input lease covers the desktop's
// keyboard and pointer, and a program's lock covers the actions on one program. A command always
// takes the lease before a program's lock; the other order could deadlock two commands.
#pragma once

#include <memory>

#include "engine/session.hpp"
#include "os/files.hpp"
#include "platform/input.hpp"

namespace deskhand {

/// Returns the lease on the keyboard and pointer. No other command gets them until every copy of
/// the result is destroyed. A session that already holds the lease gets the same lease again.
/// Throws `internal` if the session holds a program's lock and not the lease.
std::shared_ptr<InputLease> acquire_input(Session& session);

/// Holds the locks of one action until it is destroyed.
class ActionLocks {
 public:
  explicit ActionLocks(Session& session) : session_(session) {}
  ActionLocks(const ActionLocks&) = delete;
  ActionLocks& operator=(const ActionLocks&) = delete;
  ~ActionLocks() { unlock_program(); }

  // Both methods return true if they waited for another command. That command may have changed the
  // window, so the caller must then read the window again.

  /// Gives up the program's lock first, if the lease is not held yet.
  bool lock_input();
  /// Without this lock, a toolkit could drop one of two presses that come at the same time.
  bool lock_program(const Window& window);

 private:
  void unlock_program();

  Session& session_;
  std::shared_ptr<InputLease> input_;
  std::unique_ptr<FileLock> program_;
  std::int64_t locked_pid_ = 0;
};

}  // namespace deskhand
