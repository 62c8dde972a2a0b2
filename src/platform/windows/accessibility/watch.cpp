#include "platform/windows/accessibility/watch.hpp"

#include "base/hash.hpp"
#include "os/windows/job.hpp"

namespace deskhand::win {
namespace {

/// This is thread-local because a WinEvent callback takes no context argument, and runs on the
/// thread that set the hook.
thread_local ChangeSignals* hooked_signals = nullptr;

void CALLBACK on_win_event(HWINEVENTHOOK /*hook*/, DWORD event, HWND window, LONG object,
                           LONG child, DWORD /*thread*/, DWORD /*time*/) {
  if (event == EVENT_OBJECT_LOCATIONCHANGE || object == OBJID_CARET || object == OBJID_CURSOR)
    return;
  hooked_signals->note(
      Hasher().add(event).add(id_of(window)).add(static_cast<std::uint32_t>(child)).digest());
}

void unhook(HWINEVENTHOOK hook) { UnhookWinEvent(hook); }

void listen_to_win_events(ChangeSignals& signals, DWORD pid) {
  hooked_signals = &signals;
  const Handle<HWINEVENTHOOK__, unhook> hook(
      SetWinEventHook(EVENT_SYSTEM_FOREGROUND, EVENT_OBJECT_VALUECHANGE, nullptr, on_win_event, pid,
                      0, WINEVENT_OUTOFCONTEXT));
  ++signals.listening;
  HANDLE stop = signals.stop.get();
  while (MsgWaitForMultipleObjects(1, &stop, FALSE, INFINITE, QS_ALLINPUT) == WAIT_OBJECT_0 + 1) {
    for (MSG message{}; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != FALSE;)
      DispatchMessageW(&message);
  }
}

class ProgramWatch : public ChangeWatch {
 public:
  ProgramWatch() = default;
  ProgramWatch(const ProgramWatch&) = delete;
  ProgramWatch& operator=(const ProgramWatch&) = delete;
  ~ProgramWatch() override { SetEvent(signals->stop.get()); }

  bool wait(Deadline deadline) override {
    do {
      deadline.throw_if_cancelled();
      if (signals->wait_for_change(deadline.within(Deadline::max_block_time).remaining()))
        return true;
    } while (!deadline.passed());
    return false;
  }

  const std::shared_ptr<ChangeSignals> signals = std::make_shared<ChangeSignals>();
};

}  // namespace

std::unique_ptr<ChangeWatch> watch_program(const Window& window, const ChangeListener& listener,
                                           Deadline deadline) {
  auto watch = std::make_unique<ProgramWatch>();
  const std::shared_ptr<ChangeSignals>& signals = watch->signals;
  const Job hook([signals, pid = static_cast<DWORD>(window.process.pid)](Heartbeat&) {
    listen_to_win_events(*signals, pid);
  });
  if (listener) {
    const Job other([signals, listener](Heartbeat&) { listener(signals); });
  }
  // Events only make a wait shorter, so the watch does not wait long for a slow registration.
  const Deadline wait_limit = deadline.within(Duration{250});
  while (signals->listening < (listener ? 2 : 1) && !wait_limit.passed())
    wait_limit.sleep(Duration{1});
  return watch;
}

}  // namespace deskhand::win
