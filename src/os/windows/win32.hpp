// Includes windows.h, and provides the handles, text conversions and errors that all Windows code
// needs.
#pragma once

#include <windows.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "os/handle.hpp"

namespace deskhand::win {

/// This is ERROR_ELEVATION_REQUIRED, which MinGW 10 does not define.
inline constexpr DWORD elevation_required = 740;

void close_handle(HANDLE handle);
void free_local(void* memory);
inline void free_words(wchar_t** words) { free_local(static_cast<void*>(words)); }
using KernelHandle = Handle<void, close_handle>;

/// Takes ownership of `handle`. Returns an empty handle for `INVALID_HANDLE_VALUE`, which some
/// functions return on failure.
KernelHandle owned(HANDLE handle);

/// These two convert between UTF-8 and the UTF-16 that Windows uses.
std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// Turns each LF into CRLF, because classic edit controls do not break the line at a lone LF.
std::string with_carriage_returns(std::string_view text);

/// Returns the name of an environment variable in upper case, because Windows ignores the case of
/// these names.
std::string variable_name(std::wstring name);

/// Returns the absolute path, with backslashes and without "." and "..". Returns an empty string if
/// `path` is not a valid path.
std::wstring full_path(const std::string& path);

/// Returns an error whose message is "could not `what`: " and the system's description of `code`,
/// which is a Win32 error code or an HRESULT.
Error system_error(std::string_view what, DWORD code, std::string hint = {},
                   std::source_location where = std::source_location::current());

/// Converts a number to a handle or pointer. Windows often passes each of them as the other.
template <typename Pointer, typename Number>
Pointer as_pointer(Number number) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<Pointer>(static_cast<std::uintptr_t>(number));
}
inline LPARAM as_parameter(const void* pointer) { return reinterpret_cast<LPARAM>(pointer); }

}  // namespace deskhand::win
