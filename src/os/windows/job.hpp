// Runs work on its own thread in COM's multithreaded apartment. A call into another program cannot
// be interrupted. The caller therefore stops waiting and abandons the job, and the thread ends
// whenever the call returns.
#pragma once

#include <functional>
#include <memory>

#include "base/deadline.hpp"

namespace deskhand::win {

/// The work uses its heartbeat to announce how long its next call may take, and to learn that the
/// job was abandoned.
class Heartbeat {
 public:
  /// Announces that the next call may take `time`. Throws if the job was abandoned.
  void allow(Duration time);
  /// Returns a deadline for the work's own waits. The deadline is cancelled when the job is
  /// abandoned.
  Deadline deadline() const { return Deadline(std::chrono::hours{24}, &abandoned_); }

 private:
  friend class Job;
  std::atomic<Clock::time_point> due_{Clock::time_point::max()};
  std::atomic<bool> abandoned_{false};
};

/// The work starts when the job is constructed. Destroying the job abandons the work without
/// waiting for it.
class Job {
 public:
  /// `work` must own everything that it uses, because it may outlive its caller.
  explicit Job(std::function<void(Heartbeat&)> work);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// Returns whether the work ended within `time`. Rethrows any exception that the work threw.
  bool wait_for(Duration time);
  /// Waits for the work to end. Returns false if a call takes `extra` longer than the work
  /// announced. Throws at the deadline, and rethrows any exception that the work threw.
  bool wait(Deadline deadline, Duration extra = {});

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Destroys `owner` on another thread, because even releasing a UI Automation element can block.
void destroy_in_background(std::shared_ptr<void> owner) noexcept;

/// Waits up to `timeout` for the threads of all jobs to end. Returns false if some still run.
bool await_jobs(Duration timeout);

}  // namespace deskhand::win
