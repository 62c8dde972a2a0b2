// The last look at the witnesses of an action, for the readers whose objects belong to COM.
#pragma once

#include <memory>
#include <vector>

#include "model/refusals.hpp"
#include "os/windows/job.hpp"
#include "platform/platform.hpp"

namespace deskhand::win {

/// Throws `changed_before_sending` unless `is_unchanged` holds for each object. The test runs in a
/// job that may be abandoned, so it must own what it uses.
template <typename Object, typename Test>
void require_unchanged(std::vector<std::shared_ptr<Object>> objects, Deadline deadline,
                       Test is_unchanged) {
  if (objects.empty()) return;
  Job job(
      [objects = std::move(objects), is_unchanged = std::move(is_unchanged)](Heartbeat& heartbeat) {
        for (const std::shared_ptr<Object>& object : objects) {
          heartbeat.allow(unresponsive_after);
          if (!is_unchanged(*object)) throw changed_before_sending();
        }
      });
  if (!job.wait(deadline))
    throw Error(Code::Unresponsive, "the program is not responding", "nothing was sent; try again");
}

}  // namespace deskhand::win
