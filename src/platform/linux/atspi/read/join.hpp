// Waits for the replies to several pipelined calls.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "platform/linux/atspi/program.hpp"

namespace deskhand::atspi {

/// Calls `done` after the last of the handlers that it has wrapped.
class Join {
 public:
  explicit Join(std::function<void()> done) : shared_(std::make_shared<Shared>()) {
    shared_->done = std::move(done);
  }
  Pipeline::Handler operator()(Pipeline::Handler handler) const {
    ++shared_->left;
    return [shared = shared_, handler = std::move(handler)](Reply& reply) {
      handler(reply);
      if (--shared->left == 0) shared->done();
    };
  }
  bool is_idle() const { return shared_->left == 0; }

 private:
  struct Shared {
    std::function<void()> done;
    int left = 0;
  };
  std::shared_ptr<Shared> shared_;
};

}  // namespace deskhand::atspi
