// The moment by which a call must end, and the caller's way to end it sooner.
#pragma once

#include <atomic>
#include <chrono>

namespace deskhand {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::milliseconds;

class Deadline {
 public:
  /// Blocking calls wake at least this often, to notice a cancellation.
  static constexpr Duration max_block_time{50};

  /// `cancelled` must outlive this deadline and its copies.
  explicit Deadline(Duration limit, const std::atomic<bool>* cancelled = nullptr)
      : end_(Clock::now() + limit), cancelled_(cancelled) {}

  /// This deadline, or `limit` from now if that is sooner.
  Deadline within(Duration limit) const;
  Duration remaining() const;
  bool passed() const { return Clock::now() >= end_; }
  bool cancelled() const { return cancelled_ != nullptr && cancelled_->load(); }

  void throw_if_cancelled() const;
  /// Throws once cancelled or passed.
  void check() const;
  /// Sleeps for `time`, or to the deadline. Throws once cancelled.
  void sleep(Duration time) const;

 private:
  Clock::time_point end_;
  const std::atomic<bool>* cancelled_;
};

inline Duration time_since(Clock::time_point start) {
  return std::chrono::duration_cast<Duration>(Clock::now() - start);
}

inline double to_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

/// The wall clock, in milliseconds since 1970.
std::int64_t wall_time();

}  // namespace deskhand
