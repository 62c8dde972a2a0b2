// Questions about a window handle (HWND) that Windows answers without a message to the program.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/geometry.hpp"
#include "model/window.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

/// Returns the low 32 bits of the handle. Only those bits are significant, and programs differ in
/// how they extend them to 64 bits.
inline std::uint64_t id_of(HWND window) { return static_cast<std::uint32_t>(as_parameter(window)); }
inline HWND window_of(std::uint64_t id) {
  return as_pointer<HWND>(std::intptr_t{static_cast<std::int32_t>(id)});
}
inline HWND window_of(const Window& window) { return window_of(window.window_handle); }

/// Returns the `NativeId::key` of a window or control. Both readers use this same key.
std::string key_of(HWND window);

inline Rect rect_of(const RECT& rect) {
  return {rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top};
}

std::string class_of(HWND window);
bool is_winforms(HWND window);
/// Returns the window that has the focus among the windows of the control's thread, or null.
HWND focus_in_thread_of(HWND control);
inline bool has_focus(HWND control) {
  return control != nullptr && focus_in_thread_of(control) == control;
}
DWORD process_of(HWND window);
/// Returns whether all of `bits` are set. `which` is GWL_STYLE or GWL_EXSTYLE.
bool has_style(HWND window, DWORD bits, int which = GWL_STYLE);
UINT dpi_of(HMONITOR monitor);
/// Returns the type bits of the button's style, such as BS_PUSHBUTTON.
DWORD button_type(HWND button);
/// Returns the last window in the chain of owners. `GetAncestor` cannot be used for this, because
/// it follows the chain only through pop-up windows.
HWND top_owner(HWND window);
/// Returns the direct children from front to back, or the top-level windows if `parent` is null.
std::vector<HWND> children_of(HWND parent);

/// Throws `access_denied`, with the remedy, if Windows blocks our messages and input to the
/// window's process.
void require_access(const Window& window);

}  // namespace deskhand::win
