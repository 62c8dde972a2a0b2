// The moment by which a call must end, and the caller's flag that cancels the call sooner.
#pragma once

#include <atomic>

#include "base/clock.hpp"

namespace deskhand {

/// A small value that is copied into every call which can block.
class Deadline {
 public:
  /// A blocking call wakes at least this often, so that it notices a cancellation.
  static constexpr Duration max_block_time{50};

  /// The deadline is `limit` from now. `cancelled` must outlive the deadline and its copies.
  explicit Deadline(Duration limit, const std::atomic<bool>* cancelled = nullptr)
      : end_(Clock::now() + limit), cancelled_(cancelled) {}

  /// Returns this deadline, or the moment `limit` from now if that moment is sooner.
  Deadline within(Duration limit) const;
  Duration remaining() const;
  bool passed() const { return Clock::now() >= end_; }
  bool cancelled() const { return cancelled_ != nullptr && cancelled_->load(); }

  void throw_if_cancelled() const;
  /// Throws if the call is cancelled or the deadline has passed.
  void check() const;
  /// Sleeps for `time`, but not past the deadline. Throws if the call is cancelled.
  void sleep(Duration time) const;

 private:
  Clock::time_point end_;
  const std::atomic<bool>* cancelled_;
};

}  // namespace deskhand
