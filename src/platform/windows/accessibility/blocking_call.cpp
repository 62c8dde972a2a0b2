#include "platform/windows/accessibility/blocking_call.hpp"

#include <algorithm>

#include "os/process.hpp"
#include "os/windows/job.hpp"
#include "platform/windows/delivery.hpp"
#include "platform/windows/top_level/window_list.hpp"

namespace deskhand::win {

CallResult make_blocking_call(const Window& window, std::function<HRESULT()> call,
                              const std::function<void()>& last_check, Deadline deadline) {
  // A handler that opens a window that is not modal returns shortly after the window appears.
  constexpr Duration time_to_return{150};
  const std::vector<HWND> before = windows_of_same_process(window_of(window));
  const auto result = std::make_shared<HRESULT>();
  Job job = before_sending([&] {
    last_check();
    return Job([result, call = std::move(call)](Heartbeat&) { *result = call(); });
  });
  const Deadline answer_deadline = deadline.within(unresponsive_after);
  const auto has_returned = [&](Duration time) {
    return after_sending([&] { return job.wait_for(time); });
  };
  while (!has_returned(Duration{10})) {
    for (HWND other : windows_of_same_process(window_of(window))) {
      if (std::ranges::find(before, other) != before.end()) continue;
      if (has_returned(time_to_return)) return *result;
      return HeldByDialog{other};
    }
    if (answer_deadline.passed() || answer_deadline.cancelled()) return Unanswered{};
  }
  return *result;
}

}  // namespace deskhand::win
