// Asks a program something through COM, and waits for the answer.
#pragma once

#include <memory>

#include "os/windows/job.hpp"
#include "platform/platform.hpp"

namespace deskhand::win {

/// Runs `work` in a `Job`, and returns its result. The work must change nothing in the program, and
/// must own all that it uses. Throws `unresponsive` if one of its calls takes too long.
template <typename Work>
auto result_of_job(Deadline deadline, Work work) {
  const auto result = std::make_shared<std::invoke_result_t<Work, Heartbeat&>>();
  Job job([result, work = std::move(work)](Heartbeat& heartbeat) {
    heartbeat.allow(unresponsive_after);
    *result = work(heartbeat);
  });
  if (!job.wait(deadline))
    throw Error(Code::Unresponsive, "the program is not responding",
                "try again once it has finished its work");
  return std::move(*result);
}

}  // namespace deskhand::win
