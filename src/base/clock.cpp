#include "base/clock.hpp"

#include <thread>
#include <utility>

namespace deskhand {
namespace {

thread_local ClockOverride* clock_override = nullptr;

}  // namespace

Clock::time_point Clock::now() {
  return clock_override != nullptr ? clock_override->now() : std::chrono::steady_clock::now();
}

void Clock::sleep(Duration time) {
  if (clock_override != nullptr) {
    clock_override->sleep(time);
  } else {
    std::this_thread::sleep_for(time);
  }
}

ClockOverride::ClockOverride() : previous_(std::exchange(clock_override, this)) {}

ClockOverride::~ClockOverride() { clock_override = previous_; }

std::int64_t wall_time() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<Duration>(now).count();
}

}  // namespace deskhand
