#include "base/deadline.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace deskhand {

Deadline Deadline::within(Duration limit) const {
  Deadline sooner = *this;
  sooner.end_ = std::min(end_, Clock::now() + limit);
  return sooner;
}

Duration Deadline::remaining() const {
  return std::max(Duration{0}, std::chrono::ceil<Duration>(end_ - Clock::now()));
}

void Deadline::throw_if_cancelled() const {
  if (cancelled()) throw Error(Code::Failed, "the command was cancelled");
}

void Deadline::check() const {
  throw_if_cancelled();
  if (passed()) throw Error(Code::Timeout, "the command ran out of time", "raise --deadline");
}

void Deadline::sleep(Duration time) const {
  const Deadline wake = within(time);
  throw_if_cancelled();
  while (!wake.passed()) {
    Clock::sleep(std::min(wake.remaining(), max_block_time));
    throw_if_cancelled();
  }
}

}  // namespace deskhand
