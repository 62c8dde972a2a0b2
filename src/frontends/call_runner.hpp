// Runs each tool call on a separate thread, so that the server can keep reading its input.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "base/deadline.hpp"

namespace deskhand {

/// A call starts when all earlier calls that are not read-only have ended. So actions keep their
/// order, a read sees the actions before it, and a long wait delays no other call.
class CallRunner {
 public:
  /// The time that running calls get to finish after the client has closed the input.
  static constexpr Duration usual_grace{1500};
  /// The argument is the flag that cancels the work.
  using Work = std::function<void(const std::atomic<bool>&)>;

  CallRunner() = default;
  CallRunner(const CallRunner&) = delete;
  CallRunner& operator=(const CallRunner&) = delete;
  ~CallRunner() { finish(Duration{0}); }

  /// Throws `too_large` if too many calls are open. The work of a call that is cancelled while it
  /// waits for its turn runs at once, and must check its flag first.
  void start(const std::string& id, bool read_only, Work work);
  void cancel(const std::string& id);
  /// Cancels the calls that have not ended within `grace`, and waits until all have ended.
  void finish(Duration grace);

 private:
  struct Job {
    std::string id;
    bool read_only = false;
    std::atomic<bool> cancelled{false};
    bool done = false;
    std::thread thread;
  };

  void run(Job& job, const Work& work);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Job> jobs_;
};

}  // namespace deskhand
