#include "platform/windows/accessibility/java/keys.hpp"

#include "os/process.hpp"
#include "os/windows/job.hpp"

namespace deskhand::win::java {
namespace {

/// The keys for a popup go to the frame or dialog that owns the popup.
HWND window_for_keys(HWND window) {
  while (class_of(window) == "SunAwtWindow" && GetWindow(window, GW_OWNER) != nullptr)
    window = GetWindow(window, GW_OWNER);
  return window;
}

HWND active_window_beside(HWND window) {
  GUITHREADINFO thread{};
  thread.cbSize = sizeof thread;
  GetGUIThreadInfo(GetWindowThreadProcessId(window, nullptr), &thread);
  return thread.hwndActive;
}

/// Makes `active`, which may be null, the active window of the thread that runs `window`.
void set_active_window_beside(HWND window, HWND active) {
  // SetActiveWindow waits for the program without a limit.
  Job job([thread = GetWindowThreadProcessId(window, nullptr), active](Heartbeat&) {
    // A thread can be attached only after it has a message queue, which this call creates.
    MSG unused{};
    PeekMessageW(&unused, nullptr, 0, 0, PM_NOREMOVE);
    if (AttachThreadInput(GetCurrentThreadId(), thread, TRUE) == FALSE) return;
    SetActiveWindow(active);
    AttachThreadInput(GetCurrentThreadId(), thread, FALSE);
  });
  job.wait_for(unresponsive_after);
}

void post_key(HWND window, UINT message, UINT key) {
  constexpr UINT extended = 1U << 24U;
  constexpr UINT released = 3U << 30U;
  const UINT details = 1U | (MapVirtualKeyW(key, MAPVK_VK_TO_VSC) << 16U) |
                       (key >= VK_PRIOR && key <= VK_DOWN ? extended : 0U) |
                       (message == WM_KEYUP ? released : 0U);
  PostMessageW(window, message, key, static_cast<LPARAM>(details));
}

}  // namespace

PostedKeys::PostedKeys(Channel& channel, HWND window)
    : channel_(channel),
      window_(window_for_keys(window)),
      earlier_window_(active_window_beside(window_)),
      earlier_focus_(channel, 0),
      focused_(channel, 0) {
  const Object receiver = frame();
  if (IsIconic(window_) != FALSE) return;
  if (earlier_window_ != window_) set_active_window_beside(window_, window_);
  is_active_ = active_window_beside(window_) == window_ &&
               await([&] { return receiver.info().is("active"); });
}

PostedKeys::~PostedKeys() {
  for (const auto step : {&PostedKeys::return_focus, &PostedKeys::return_active_window}) {
    try {
      (this->*step)();
    } catch (const std::exception&) {
      // The program is busy or has ended, and the caller learns that from its next read.
      continue;
    }
  }
}

void PostedKeys::return_focus() const {
  if (!earlier_focus_ || active_window_beside(window_) != window_ || !focused_.info().is("focused"))
    return;
  // Giving the focus to a control of another window would bring that window forward.
  if (const Info earlier = earlier_focus_.info();
      !earlier.is("showing") || earlier.is("focused") ||
      !earlier_focus_.top_level().is_same(focused_.top_level()))
    return;
  earlier_focus_.request_focus();
  await([&] { return !focused_.info().is("focused"); });
}

void PostedKeys::return_active_window() const {
  if (earlier_window_ == window_ || active_window_beside(window_) != window_) return;
  // A menu that opens in a window of its own can bring its frame forward.
  if (GetForegroundWindow() == window_ && earlier_foreground_ != nullptr) {
    SetForegroundWindow(earlier_foreground_);
  } else {
    set_active_window_beside(window_, earlier_window_);
  }
}

bool PostedKeys::focus(const Object& control) {
  if (control.info().is("focused")) return true;
  if (!earlier_focus_) earlier_focus_ = Object::with_focus(channel_);
  focused_ = control.borrow();
  control.request_focus();
  return await([&] { return control.info().is("focused"); });
}

void PostedKeys::press(UINT key) const { post_key(window_, WM_KEYDOWN, key); }
void PostedKeys::release(UINT key) const { post_key(window_, WM_KEYUP, key); }

void PostedKeys::tap(UINT key) const {
  press(key);
  release(key);
}

bool PostedKeys::await(const std::function<bool()>& is_done) const {
  const Deadline patience = channel_.deadline().within(unresponsive_after);
  while (!is_done()) {
    if (patience.passed()) return false;
    patience.sleep(Duration{2});
  }
  return true;
}

}  // namespace deskhand::win::java
