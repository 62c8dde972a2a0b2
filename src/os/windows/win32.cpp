#include "os/windows/win32.hpp"

#include <array>

#include <shellscalingapi.h>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::win {

void close_handle(HANDLE handle) { CloseHandle(handle); }
void free_local(void* memory) { LocalFree(memory); }

KernelHandle owned(HANDLE handle) {
  return KernelHandle(as_parameter(handle) == -1 ? nullptr : handle);
}

std::wstring wide(std::string_view text) {
  const std::u16string units = utf8_to_utf16(text);
  return {units.begin(), units.end()};
}

std::string narrow(std::wstring_view text) {
  return utf16_to_utf8(std::u16string(text.begin(), text.end()));
}

Error system_error(std::string_view what, DWORD code, std::string hint,
                   std::source_location where) {
  std::array<wchar_t, 512> text{};
  const DWORD length = FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
      nullptr, code, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
  const bool denied = code == ERROR_ACCESS_DENIED || code == elevation_required ||
                      code == static_cast<DWORD>(E_ACCESSDENIED);
  return {denied ? Code::AccessDenied : Code::Failed,
          formatted("could not {}: {} (0x{:X})", what, trim(narrow({text.data(), length})), code),
          std::move(hint), where};
}

std::string key_of(HWND window) { return formatted("h{}", id_of(window)); }

std::string class_of(HWND window) {
  std::array<wchar_t, 257> name{};
  return narrow({name.data(), static_cast<std::size_t>(GetClassNameW(
                                  window, name.data(), static_cast<int>(name.size())))});
}

DWORD process_of(HWND window) {
  DWORD pid = 0;
  GetWindowThreadProcessId(window, &pid);
  return pid;
}

bool has_style(HWND window, DWORD bits, int which) {
  return (static_cast<DWORD>(GetWindowLongW(window, which)) & bits) == bits;
}

HWND top_owner(HWND window) {
  constexpr int max_owners = 32;
  for (int step = 0; step < max_owners && GetWindow(window, GW_OWNER) != nullptr; ++step)
    window = GetWindow(window, GW_OWNER);
  return window;
}

std::vector<HWND> children_of(HWND parent) {
  // A loop over GetWindow may never end while windows change their order.
  struct Search {
    HWND parent;
    std::vector<HWND> found;
  } search{parent, {}};
  EnumChildWindows(
      parent,
      [](HWND window, LPARAM data) -> BOOL {
        Search& state = *as_pointer<Search*>(data);
        if (state.parent == nullptr || GetAncestor(window, GA_PARENT) == state.parent)
          state.found.push_back(window);
        return TRUE;
      },
      as_parameter(&search));
  return std::move(search.found);
}

DWORD button_type(HWND button) {
  return static_cast<DWORD>(GetWindowLongW(button, GWL_STYLE)) & BS_TYPEMASK;
}

std::wstring full_path(const std::string& path) {
  const std::wstring given = wide(path);
  std::wstring whole(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  whole.resize(
      GetFullPathNameW(given.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
  return whole;
}

std::string variable_name(std::wstring name) {
  CharUpperBuffW(name.data(), static_cast<DWORD>(name.size()));
  return narrow(name);
}

UINT dpi_of(HMONITOR monitor) {
  UINT dpi = USER_DEFAULT_SCREEN_DPI;
  UINT unused = 0;
  GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, &dpi, &unused);
  return dpi;
}

std::string with_carriage_returns(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    if (byte == '\n' && !result.ends_with('\r')) result += '\r';
    result += byte;
  }
  return result;
}

}  // namespace deskhand::win
