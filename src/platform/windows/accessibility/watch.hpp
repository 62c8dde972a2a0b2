// Ends a wait early when a program changes something. It listens to WinEvents, and to the events
// of the reader that read the window.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>

#include "platform/platform.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

/// The state that a watch shares with its listening threads, which may outlive the watch.
class ChangeSignals {
 public:
  /// Signals a change. A source that signals again and again is ignored, because it is a clock or
  /// an animation, which never settles.
  void note(std::uint64_t source) {
    constexpr int max_repeats = 4;
    const std::scoped_lock lock(mutex_);
    if (++repeats_[source] <= max_repeats) SetEvent(changed_.get());
  }

  bool wait_for_change(Duration timeout) const {
    return WaitForSingleObject(changed_.get(), static_cast<DWORD>(timeout.count())) ==
           WAIT_OBJECT_0;
  }

  const KernelHandle stop{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  std::atomic<int> listening{0};

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, int> repeats_;
  KernelHandle changed_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
};

/// A listener runs in a `Job` of its own. It subscribes to events, increments `listening`, and
/// unsubscribes and returns when `stop` is set.
using ChangeListener = std::function<void(const std::shared_ptr<ChangeSignals>&)>;

/// If `listener` is null, the watch listens only to WinEvents.
std::unique_ptr<ChangeWatch> watch_program(const Window& window, const ChangeListener& listener,
                                           Deadline deadline);

}  // namespace deskhand::win
