// The Windows headers, and what every part of this backend needs of them.
#pragma once

#include <windows.h>

#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "model/geometry.hpp"
#include "model/window.hpp"
#include "os/handle.hpp"

namespace deskhand::win {

/// ERROR_ELEVATION_REQUIRED, which MinGW 10 lacks.
inline constexpr DWORD elevation_required = 740;

void close_handle(HANDLE handle);
void free_local(void* memory);
inline void free_words(wchar_t** words) { free_local(static_cast<void*>(words)); }
using KernelHandle = Handle<void, close_handle>;

/// Empty for `INVALID_HANDLE_VALUE`, which some functions fail with.
KernelHandle owned(HANDLE handle);

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// Classic edit controls show a line feed by itself as no line break.
std::string with_carriage_returns(std::string_view text);

/// In capitals, since the names of variables ignore case.
std::string variable_name(std::wstring name);

/// With backslashes, and without "." and "..". Empty for what is no path.
std::wstring full_path(const std::string& path);

/// "could not `what`: " and what `code`, a Win32 error or an HRESULT, means.
Error system_error(std::string_view what, DWORD code, std::string hint = {},
                   std::source_location where = std::source_location::current());

/// Windows passes handles and addresses as numbers, and numbers as either.
template <typename Pointer, typename Number>
Pointer as_pointer(Number number) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<Pointer>(static_cast<std::uintptr_t>(number));
}
inline LPARAM as_parameter(const void* pointer) { return reinterpret_cast<LPARAM>(pointer); }

/// Only a window handle's low 32 bits count, and programs differ in how they widen them.
inline std::uint64_t id_of(HWND window) { return static_cast<std::uint32_t>(as_parameter(window)); }
inline HWND window_of(std::uint64_t id) {
  return as_pointer<HWND>(std::intptr_t{static_cast<std::int32_t>(id)});
}
inline HWND window_of(const Window& window) { return window_of(window.window_handle); }
/// The locator key of a window or control, whichever reader found it.
std::string key_of(HWND window);

inline Rect rect_of(const RECT& rect) {
  return {rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top};
}

std::string class_of(HWND window);
DWORD process_of(HWND window);
bool has_style(HWND window, DWORD bits, int which = GWL_STYLE);
UINT dpi_of(HMONITOR monitor);
/// BS_PUSHBUTTON and the like.
DWORD button_type(HWND button);
/// The end of the chain of owners, which `GetAncestor` follows only through pop-up windows.
HWND top_owner(HWND window);
/// Front to back. For a null `parent`, the top-level windows.
std::vector<HWND> children_of(HWND parent);

}  // namespace deskhand::win
