// The clock that all deadlines and waits use. A test can put a fake clock in its place.
#pragma once

#include <chrono>
#include <cstdint>

namespace deskhand {

using Duration = std::chrono::milliseconds;

/// The system's steady clock, unless a `ClockOverride` lives on the calling thread.
struct Clock {
  using time_point = std::chrono::steady_clock::time_point;

  static time_point now();
  /// Blocks the thread, and cannot be cancelled. Prefer `Deadline::sleep`.
  static void sleep(Duration time);
};

/// Replaces `Clock` on the thread that creates this object, until the object is destroyed.
class ClockOverride {
 public:
  ClockOverride();
  ClockOverride(const ClockOverride&) = delete;
  ClockOverride& operator=(const ClockOverride&) = delete;
  virtual ~ClockOverride();

  virtual Clock::time_point now() const = 0;
  virtual void sleep(Duration time) = 0;

 private:
  ClockOverride* previous_;
};

inline Duration time_since(Clock::time_point start) {
  return std::chrono::duration_cast<Duration>(Clock::now() - start);
}

inline double to_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

/// Returns the time of day, in milliseconds since 1970. A `ClockOverride` does not change it.
std::int64_t wall_time();

}  // namespace deskhand
