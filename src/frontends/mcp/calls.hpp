// Runs an MCP server's tool calls, each on a thread of its own, so that input is read meanwhile.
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

/// A call starts once every earlier one that changes something has ended. So actions keep their
/// order, a look sees the actions before it, and a long wait holds up nothing.
class CallRunner {
 public:
  static constexpr std::size_t max_calls = 256;
  /// Is given the flag that cancels it.
  using Work = std::function<void(const std::atomic<bool>&)>;

  CallRunner() = default;
  CallRunner(const CallRunner&) = delete;
  CallRunner& operator=(const CallRunner&) = delete;
  ~CallRunner() { finish(Duration{0}); }

  /// False if too many calls are open. A call that is cancelled before its turn never runs.
  bool start(const std::string& id, bool read_only, Work work);
  void cancel(const std::string& id);
  /// Cancels what has not ended within `grace`, and waits for it.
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
