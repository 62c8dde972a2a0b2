#include "platform/windows/accessibility/watch.hpp"

#include <array>
#include <map>
#include <mutex>

#include "base/hash.hpp"
#include "os/windows/job.hpp"

namespace deskhand::win {
namespace {

/// The state that a watch shares with its listening threads, which may outlive the watch.
class Signals {
 public:
  /// Signals a change. A source that signals again and again is ignored, because it is a clock or
  /// an animation, which never settles.
  void note(std::uint64_t source) {
    constexpr int max_repeats = 4;
    const std::scoped_lock lock(mutex_);
    if (++repeats_[source] <= max_repeats) SetEvent(changed_.get());
  }

  bool wait_for_change(Duration timeout) const {
    return WaitForSingleObject(changed_.get(), static_cast<DWORD>(timeout.count())) ==
           WAIT_OBJECT_0;
  }

  const KernelHandle stop{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  std::atomic<int> listening{0};

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, int> repeats_;
  KernelHandle changed_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
};

/// This is thread-local because a WinEvent callback takes no context argument, and runs on the
/// thread that set the hook.
thread_local Signals* hooked_signals = nullptr;

void CALLBACK on_win_event(HWINEVENTHOOK /*hook*/, DWORD event, HWND window, LONG object,
                           LONG child, DWORD /*thread*/, DWORD /*time*/) {
  if (event == EVENT_OBJECT_LOCATIONCHANGE || object == OBJID_CARET || object == OBJID_CURSOR)
    return;
  hooked_signals->note(
      Hasher().add(event).add(id_of(window)).add(static_cast<std::uint32_t>(child)).digest());
}

void unhook(HWINEVENTHOOK hook) { UnhookWinEvent(hook); }

void listen_to_win_events(Signals& signals, DWORD pid) {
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

class EventHandler final : public IUIAutomationStructureChangedEventHandler,
                           public IUIAutomationPropertyChangedEventHandler {
 public:
  explicit EventHandler(std::shared_ptr<Signals> signals) : signals_(std::move(signals)) {}

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** found) override {
    *found = nullptr;
    if (id == __uuidof(IUnknown) || id == __uuidof(IUIAutomationStructureChangedEventHandler))
      *found = static_cast<IUIAutomationStructureChangedEventHandler*>(this);
    if (id == __uuidof(IUIAutomationPropertyChangedEventHandler))
      *found = static_cast<IUIAutomationPropertyChangedEventHandler*>(this);
    if (*found == nullptr) return E_NOINTERFACE;
    AddRef();
    return S_OK;
  }

  ULONG STDMETHODCALLTYPE AddRef() override { return ++references_; }

  ULONG STDMETHODCALLTYPE Release() override {
    const ULONG left = --references_;
    if (left == 0) delete this;
    return left;
  }

  HRESULT STDMETHODCALLTYPE HandleStructureChangedEvent(IUIAutomationElement* /*sender*/,
                                                        StructureChangeType change,
                                                        SAFEARRAY* /*runtime_id*/) override {
    signals_->note(static_cast<std::uint64_t>(change));
    return S_OK;
  }

  HRESULT STDMETHODCALLTYPE HandlePropertyChangedEvent(IUIAutomationElement* /*sender*/,
                                                       PROPERTYID property,
                                                       VARIANT /*value*/) override {
    signals_->note(static_cast<std::uint64_t>(property));
    return S_OK;
  }

 private:
  std::atomic<ULONG> references_{1};
  std::shared_ptr<Signals> signals_;
};

void release_handler(EventHandler* handler) { handler->Release(); }

/// UI Automation requires that the same thread adds and removes the handlers, and that no other
/// thread adds or removes handlers in the meantime.
void listen_to_uia(const std::shared_ptr<Signals>& signals, IUIAutomation& core,
                   IUIAutomationElement* root) {
  static std::timed_mutex one_listener;
  const std::unique_lock lock(one_listener, Duration{100});
  if (!lock) {
    ++signals->listening;
    return;
  }
  auto properties = std::to_array<PROPERTYID>(
      {UIA_NamePropertyId, UIA_IsEnabledPropertyId, UIA_ValueValuePropertyId,
       UIA_ToggleToggleStatePropertyId, UIA_ExpandCollapseExpandCollapseStatePropertyId,
       UIA_SelectionItemIsSelectedPropertyId});
  const Handle<EventHandler, release_handler> handler(new EventHandler(signals));
  const HRESULT structure =
      core.AddStructureChangedEventHandler(root, TreeScope_Subtree, nullptr, handler.get());
  const HRESULT property = core.AddPropertyChangedEventHandlerNativeArray(
      root, TreeScope_Subtree, nullptr, handler.get(), properties.data(),
      static_cast<int>(properties.size()));
  ++signals->listening;
  WaitForSingleObject(signals->stop.get(), INFINITE);
  if (SUCCEEDED(structure)) core.RemoveStructureChangedEventHandler(root, handler.get());
  if (SUCCEEDED(property)) core.RemovePropertyChangedEventHandler(root, handler.get());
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

  const std::shared_ptr<Signals> signals = std::make_shared<Signals>();
};

}  // namespace

std::unique_ptr<ChangeWatch> watch_program(const Window& window,
                                           std::shared_ptr<Automation> automation,
                                           std::shared_ptr<IUIAutomationElement> root,
                                           Deadline deadline) {
  auto watch = std::make_unique<ProgramWatch>();
  const std::shared_ptr<Signals>& signals = watch->signals;
  const bool has_uia = automation && root;
  const Job hook([signals, pid = static_cast<DWORD>(window.process.pid)](Heartbeat&) {
    listen_to_win_events(*signals, pid);
  });
  if (has_uia) {
    const Job handlers([signals, automation = std::move(automation), root = std::move(root)](
                           Heartbeat&) { listen_to_uia(signals, *automation->core, root.get()); });
  }
  // Events only make a wait shorter, so the watch does not wait long for a slow registration.
  const Deadline wait_limit = deadline.within(Duration{250});
  while (signals->listening < (has_uia ? 2 : 1) && !wait_limit.passed())
    wait_limit.sleep(Duration{1});
  return watch;
}

}  // namespace deskhand::win
