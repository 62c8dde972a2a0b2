#include "os/windows/win32.hpp"

#include <array>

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

std::string with_carriage_returns(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    if (byte == '\n' && !result.ends_with('\r')) result += '\r';
    result += byte;
  }
  return result;
}

}  // namespace deskhand::win
