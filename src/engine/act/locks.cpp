#include "engine/act/locks.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "view/render.hpp"

namespace deskhand {

std::shared_ptr<InputLease> acquire_input(Session& session) {
  std::shared_ptr<InputLease> lease = session.input_lease.lock();
  if (lease) return lease;
  if (session.holds_program_lock)
    throw Error(Code::Internal, "an action asked for real input that its plan did not foresee");
  session.input_lease = lease = session.platform().input().acquire(session.deadline);
  if (lease) return lease;
  throw Error(Code::Timeout, "another deskhand command is still using the keyboard and pointer",
              "try again when it has finished");
}

bool ActionLocks::lock_input() {
  input_ = session_.input_lease.lock();
  if (input_) return false;
  unlock_program();
  const Clock::time_point asked = Clock::now();
  input_ = acquire_input(session_);
  return time_since(asked) > session_.timing.poll;
}

bool ActionLocks::lock_program(const Window& window) {
  if (program_ && locked_pid_ == window.process.pid) return false;
  unlock_program();
  // Programs share a bounded number of lock files, so that the files do not pile up.
  constexpr std::int64_t lock_files = 1021;
  const std::string path = formatted("{}/program-{}", state_folder(session_.context, "locks"),
                                     window.process.pid % lock_files);
  program_ = lock_file(path, session_.deadline.within(Duration{0}));
  const bool must_wait = !program_;
  if (must_wait) program_ = lock_file(path, session_.deadline);
  if (!program_) {
    throw Error(Code::Timeout,
                formatted("another deskhand command is still acting on {}", short_label(window)),
                "try again when it has finished");
  }
  locked_pid_ = window.process.pid;
  session_.holds_program_lock = true;
  return must_wait;
}

void ActionLocks::unlock_program() {
  if (program_) session_.holds_program_lock = false;
  program_.reset();
}

}  // namespace deskhand
