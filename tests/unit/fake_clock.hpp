// A clock on which time passes only when the code under test sleeps.
#pragma once

#include <functional>
#include <map>
#include <utility>

#include "base/clock.hpp"

namespace deskhand::test {

class FakeClock : public ClockOverride {
 public:
  Clock::time_point now() const override { return start_ + elapsed_; }

  /// Returns at once, after it has run the scheduled work that falls due.
  void sleep(Duration time) override {
    const Duration end = elapsed_ + time;
    while (!scheduled_.empty() && scheduled_.begin()->first <= end) {
      const auto due = scheduled_.extract(scheduled_.begin());
      elapsed_ = due.key();
      due.mapped()();
    }
    elapsed_ = end;
  }

  /// Schedules `work` to run once `delay` has passed.
  void after(Duration delay, std::function<void()> work) {
    scheduled_.emplace(elapsed_ + delay, std::move(work));
  }

  /// Returns the time that has passed since the clock was made, in milliseconds.
  std::int64_t elapsed() const { return elapsed_.count(); }

 private:
  Clock::time_point start_ = std::chrono::steady_clock::now();
  Duration elapsed_{0};
  std::multimap<Duration, std::function<void()>> scheduled_;
};

}  // namespace deskhand::test
