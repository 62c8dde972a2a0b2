#include "platform/windows/accessibility/win32/messages.hpp"

#include <array>
#include <cstring>

#include "platform/platform.hpp"

namespace deskhand::win {
namespace {

Error access_error(DWORD error) {
  return system_error("reach the program's controls", error,
                      "if it runs elevated, run deskhand as administrator too");
}

}  // namespace

LRESULT Control::send(UINT message, WPARAM first, LPARAM second) const {
  deadline.check();
  const Duration time = std::max(Duration{1}, deadline.within(unresponsive_after).remaining());
  DWORD_PTR result = 0;
  SetLastError(0);
  if (SendMessageTimeoutW(handle, message, first, second, SMTO_ABORTIFHUNG,
                          static_cast<UINT>(time.count()), &result) != 0)
    return static_cast<LRESULT>(result);
  const DWORD error = GetLastError();
  if (IsWindow(handle) == FALSE) return 0;
  if (error == ERROR_ACCESS_DENIED) throw access_error(error);
  deadline.check();
  throw Error(Code::Unresponsive, "the program is not responding",
              "try again once it has finished its work");
}

void Control::post(UINT message, WPARAM first, LPARAM second) const {
  // A message that is posted to a null window would go to our own thread.
  if (IsWindow(handle) == FALSE)
    throw Error(Code::StaleRef, "the control has just gone", "take a fresh ref from `snapshot`");
  if (PostMessageW(handle, message, first, second) == FALSE) throw access_error(GetLastError());
}

std::wstring Control::units() const {
  const auto length = static_cast<std::size_t>(std::max(0, ask(WM_GETTEXTLENGTH)));
  if (length == 0) return {};
  std::wstring units(length + 1, L'\0');
  send(WM_GETTEXT, units.size(), as_parameter(units.data()));
  units.resize(wcsnlen(units.data(), units.size()));
  return units;
}

Rect Control::on_desktop(const RECT& inside) const {
  const UINT real =
      dpi_of(MonitorFromWindow(GetAncestor(handle, GA_ROOT), MONITOR_DEFAULTTONEAREST));
  const UINT assumed = GetDpiForWindow(handle);
  const auto pixels = [&](LONG length) {
    return assumed == 0 ? length
                        : MulDiv(length, static_cast<int>(real), static_cast<int>(assumed));
  };
  RECT rect{pixels(inside.left), pixels(inside.top), pixels(inside.right), pixels(inside.bottom)};
  // The rectangle is mapped as a pair of points, so that Windows swaps left and right back for a
  // right-to-left window.
  MapWindowPoints(handle, nullptr, reinterpret_cast<POINT*>(&rect), 2);
  return rect_of(rect);
}

Rect Control::bounds() const {
  RECT rect{};
  GetWindowRect(handle, &rect);
  return rect_of(rect);
}

Rect Control::client_area() const {
  RECT rect{};
  GetClientRect(handle, &rect);
  MapWindowPoints(handle, nullptr, reinterpret_cast<POINT*>(&rect), 2);
  return rect_of(rect);
}

RemoteMemory::RemoteMemory(HWND control)
    : process_(OpenProcess(PROCESS_VM_OPERATION | PROCESS_VM_READ | PROCESS_VM_WRITE | SYNCHRONIZE |
                               PROCESS_QUERY_LIMITED_INFORMATION,
                           FALSE, process_of(control))) {
  // The older IsWow64Process does not recognise 32-bit programs on ARM64.
  USHORT emulated = IMAGE_FILE_MACHINE_UNKNOWN;
  if (process_ && IsWow64Process2(process_.get(), &emulated, nullptr) != FALSE)
    memory_ = VirtualAllocEx(process_.get(), nullptr, max_value_bytes + (2 * (max_text_length + 1)),
                             MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
  if (memory_ == nullptr) throw access_error(GetLastError());
  is_32_bit_ = emulated != IMAGE_FILE_MACHINE_UNKNOWN;
}

RemoteMemory::~RemoteMemory() {
  // The memory is deliberately leaked during an exception. After a timeout the program may still
  // handle the message, and would crash if the memory were gone.
  if (std::uncaught_exceptions() == exceptions_)
    VirtualFreeEx(process_.get(), memory_, 0, MEM_RELEASE);
}

void RemoteMemory::write(const void* value, std::size_t size) const {
  // The zeros fill the fields that later versions of a structure add, and the first unit of the
  // text.
  std::array<std::byte, max_value_bytes + 2> bytes{};
  std::memcpy(bytes.data(), value, size);
  // The write fails if the program has just ended. That is no error, because the next message then
  // finds that the control has gone.
  if (WriteProcessMemory(process_.get(), memory_, bytes.data(), bytes.size(), nullptr) == FALSE) {
    const DWORD error = GetLastError();
    if (WaitForSingleObject(process_.get(), 100) != WAIT_OBJECT_0) throw access_error(error);
  }
}

bool RemoteMemory::read(std::uint64_t address, void* value, std::size_t size) const {
  return ReadProcessMemory(process_.get(), as_pointer<void*>(address), value, size, nullptr) !=
         FALSE;
}

std::string RemoteMemory::text_at(std::uint64_t address) const {
  constexpr std::size_t page = 4096;
  // A read fails as a whole if it reaches an unmapped page, so the text is read page by page.
  std::wstring units;
  while (units.size() < max_text_length && units.find(L'\0') == std::wstring::npos) {
    const std::size_t known = units.size();
    const std::uint64_t next = address + (known * sizeof(wchar_t));
    units.resize(known + ((page - (next % page) + 1) / sizeof(wchar_t)));
    if (!read(next, &units[known], (units.size() - known) * sizeof(wchar_t))) break;
  }
  return narrow({units.data(), wcsnlen(units.data(), units.size())});
}

}  // namespace deskhand::win
