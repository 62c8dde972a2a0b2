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
  static constexpr std::size_t max_calls = 256;
  /// The argument is the flag that cancels the work.
  using Work = std::function<void(const std::atomic<bool>&)>;

  CallRunner() = default;
  CallRunner(const CallRunner&) = delete;
  CallRunner& operator=(const CallRunner&) = delete;
  ~CallRunner() { finish(Duration{0}); }

  /// Returns false if too many calls are open. A call that is cancelled before it starts never
  /// runs.
  bool start(const std::string& id, bool read_only, Work work);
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
