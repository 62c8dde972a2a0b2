// Makes each of deskhand's threads aware of per-monitor DPI, so that it works in physical pixels.
#include "os/threads.hpp"
#include "os/windows/win32.hpp"

namespace deskhand {

void prepare_thread() {
  constexpr std::intptr_t per_monitor_version_2 = -4;
  SetThreadDpiAwarenessContext(win::as_pointer<DPI_AWARENESS_CONTEXT>(per_monitor_version_2));
}

}  // namespace deskhand
