// The one record that something was sent to a program. It is kept at the platform seam, so no
// caller can forget it, and a failure's `retry_safe` comes from it.
#pragma once

#include <cstddef>
#include <memory>

#include "platform/platform.hpp"

namespace deskhand {

/// Counts the requests of one session that reached a program, or may have reached it. To learn
/// whether some work has sent anything, compare the count before and after the work.
struct SentMark {
  std::size_t count = 0;
};

/// Returns a platform that adds to `mark` in each method that changes something on the desktop. A
/// method that throws counts too, unless its error is a refusal or is marked `before_delivery`.
/// Raising a window does not count, because a repeat does no harm.
std::unique_ptr<Platform> with_sent_mark(std::unique_ptr<Platform> platform,
                                         std::shared_ptr<SentMark> mark);

/// Leaves the requests of its scope out of the mark. Use it only for steps that prepare an action
/// and do no harm when repeated: opening a list or a menu to read it, closing it again, scrolling
/// to the target, or focusing the target.
class Preparation {
 public:
  explicit Preparation(SentMark& mark) : mark_(mark), before_(mark.count) {}
  Preparation(const Preparation&) = delete;
  Preparation& operator=(const Preparation&) = delete;
  ~Preparation() { mark_.count = before_; }

 private:
  SentMark& mark_;
  std::size_t before_;
};

}  // namespace deskhand
