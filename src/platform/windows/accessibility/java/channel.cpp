#include "platform/windows/accessibility/java/channel.hpp"

#include <algorithm>
#include <cstring>

#include "base/format.hpp"
#include "os/process.hpp"
#include "os/windows/processes.hpp"
#include "view/render.hpp"

// After windows.h.
#include <sddl.h>

namespace deskhand::win::java {
namespace {

constexpr UINT package_waiting = WM_USER + 0x1001;

/// Only this user may use the memory. If the program is elevated too, only elevated processes may.
Handle<void, free_local> access_rules_for(const Window& window) {
  const bool are_both_elevated = is_elevated() && security_context_of(window.process.pid) ==
                                                      security_context_of(GetCurrentProcessId());
  const std::wstring rules = wide(
      formatted("D:P(A;;GA;;;{}){}", user_sid(), are_both_elevated ? "S:(ML;;NWNR;;;HI)" : ""));
  Handle<void, free_local> descriptor;
  ConvertStringSecurityDescriptorToSecurityDescriptorW(rules.c_str(), SDDL_REVISION_1,
                                                       out(descriptor), nullptr);
  if (!descriptor) throw system_error("make private memory", GetLastError());
  return descriptor;
}

/// The bridge knows a client by a window handle, and waits for that window when the program exits.
/// The handle of a destroyed window is unique, and never keeps the program waiting.
std::int32_t unused_window_handle() {
  HWND window = CreateWindowExW(0, L"Static", nullptr, 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr,
                                nullptr, nullptr);
  if (window == nullptr) throw system_error("make a window", GetLastError());
  DestroyWindow(window);
  return static_cast<std::int32_t>(id_of(window));
}

/// Returns the hidden window of the bridge in the window's process, or null.
HWND bridge_window_of(HWND window) {
  HWND found = nullptr;
  do {
    found = FindWindowExW(nullptr, found, L"#32770", L"Access Bridge status");
  } while (found != nullptr && process_of(found) != process_of(window));
  return found;
}

}  // namespace

bool is_java_window(HWND window) { return class_of(window).starts_with("SunAwt"); }

bool has_bridge(HWND window) {
  return is_java_window(window) && bridge_window_of(window) != nullptr;
}

Channel::Channel(const Window& window, Deadline deadline)
    : bridge_(bridge_window_of(window_of(window))), deadline_(deadline) {
  if (bridge_ == nullptr) throw Error(Code::StaleRef, "the control's window has closed");
  // The 1 is the version of `Memory`.
  const std::string name =
      formatted("deskhand-java-1-{}-{}", window.process.pid, window.process.start);
  const auto rules = access_rules_for(window);
  SECURITY_ATTRIBUTES security{sizeof security, rules.get(), FALSE};
  mutex_.reset(CreateMutexW(&security, FALSE, wide(name + "-lock").c_str()));
  if (!mutex_) throw system_error("lock the Java Access Bridge", GetLastError());
  lock();
  mapping_.reset(CreateFileMappingW(INVALID_HANDLE_VALUE, &security, PAGE_READWRITE, 0,
                                    sizeof(Memory), wide(name).c_str()));
  if (mapping_) {
    memory_.reset(
        static_cast<Memory*>(MapViewOfFile(mapping_.get(), FILE_MAP_WRITE, 0, 0, sizeof(Memory))));
  }
  if (!memory_) throw system_error("share memory with the Java program", GetLastError());

  // The bridge has one thread, so this answer proves that no earlier package is still in use.
  if (!send_message(WM_NULL, 0)) {
    deadline_.check();
    if (state().is_acting == 0 || !(window.modal || window.behind_modal)) throw unanswered();
    throw Error(Code::Blocked,
                formatted("{} cannot be read until its program's modal dialog closes, because that "
                          "dialog holds up the Java Access Bridge",
                          short_label(window)),
                "`capture` shows the dialog, and `key` answers it; an action with --headed opens "
                "a dialog that can be read");
  }
  state().is_acting = 0;
  if (state().client == 0) introduce(name);
  for (Reference& reference : state().unreleased) release(std::exchange(reference, 0));
}

void Channel::release(Reference reference) noexcept {
  if (reference == 0) return;
  if (state().has_timed_out == 0) {
    Subject subject{.object = reference};
    send(PackageType::Release, std::as_writable_bytes(std::span(&subject, 1)));
    return;
  }
  const std::span<Reference> slots = state().unreleased;
  if (const auto slot = std::ranges::find(slots, 0); slot != slots.end()) *slot = reference;
}

Error Channel::unanswered() { return {Code::Unresponsive, "the Java program is not responding"}; }

void Channel::lock() {
  // A holder that was killed leaves the mutex abandoned, which also passes it on.
  constexpr auto step = static_cast<DWORD>(Deadline::max_block_time.count());
  while (WaitForSingleObject(mutex_.get(), step) == WAIT_TIMEOUT) deadline_.check();
  lock_.reset(mutex_.get());
}

void Channel::introduce(const std::string& memory_name) {
  MemoryCreatedPackage package{.client = unused_window_handle()};
  std::ranges::copy(memory_name, package.name.begin());
  // The program opens the memory by its name, and replaces the question with the answer.
  constexpr std::array question{'O', 'K', '?', '\0'};
  constexpr std::array answer{'O', 'K', '!', '\0'};
  std::memcpy(memory_->transfer.data(), question.data(), question.size());
  const COPYDATASTRUCT data{0, sizeof package, &package};
  if (!send_message(WM_COPYDATA, as_parameter(&data))) throw unanswered();
  if (std::memcmp(memory_->transfer.data(), answer.data(), answer.size()) != 0) {
    throw Error(Code::AccessDenied, "the program's Java Access Bridge refused the connection",
                "run deskhand as the same user as the program");
  }
  state().client = package.client;
}

bool Channel::send_message(UINT message, LPARAM argument) noexcept {
  const bool is_answered =
      SendMessageTimeoutW(bridge_, message, static_cast<WPARAM>(state().client), argument,
                          SMTO_BLOCK, static_cast<UINT>(unresponsive_after.count()), nullptr) != 0;
  state().has_timed_out = is_answered ? 0 : 1;
  return is_answered;
}

bool Channel::send(PackageType type, std::span<std::byte> package) noexcept {
  if (state().has_timed_out != 0) return false;
  std::byte* const transfer = memory_->transfer.data();
  const std::size_t size = sizeof type + package.size();
  std::memcpy(transfer, &type, sizeof type);
  std::memcpy(transfer + sizeof type, package.data(), package.size());
  // The program sets the byte after the package when it takes the package.
  transfer[size] = std::byte{0};
  if (!send_message(package_waiting, static_cast<LPARAM>(size))) return false;
  std::memcpy(package.data(), transfer + sizeof type, package.size());
  return transfer[size] != std::byte{0};
}

}  // namespace deskhand::win::java
