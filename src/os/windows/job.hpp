// Work on a thread of its own in COM's multithreaded apartment. A call into another program cannot
// be interrupted, so the caller stops waiting instead, and the thread ends when it can.
#pragma once

#include <functional>
#include <memory>

#include "base/deadline.hpp"

namespace deskhand::win {

/// Through this, work tells how long its next call may take, and learns that it was abandoned.
class Heartbeat {
 public:
  /// Throws once the job is abandoned.
  void allow(Duration time);
  /// For the work's own waits. It is cancelled once the job is abandoned.
  Deadline deadline() const { return Deadline(std::chrono::hours{24}, &abandoned_); }

 private:
  friend class Job;
  std::atomic<Clock::time_point> due_{Clock::time_point::max()};
  std::atomic<bool> abandoned_{false};
};

class Job {
 public:
  /// `work` must own all that it uses.
  explicit Job(std::function<void(Heartbeat&)> work);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// Whether the work has ended within `time`. Throws what it threw.
  bool wait_for(Duration time);
  /// False once a call has taken `extra` longer than the work allowed. Throws at the deadline.
  bool wait(Deadline deadline, Duration extra = {});

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Destroys `owner` on another thread, since even letting go of an element can block.
void discard(std::shared_ptr<void> owner) noexcept;

/// Gives the threads that are still at work a moment. False if some remain.
bool await_jobs(Duration longest);

}  // namespace deskhand::win
