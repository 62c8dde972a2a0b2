// Lists and arranges the top-level windows that a person sees. A frozen program cannot block the
// listing.
#pragma once

#include <memory>

#include "platform/platform.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

std::unique_ptr<Windows> make_windows();

/// Returns the visible windows, including open menus, of the process that owns `window`.
std::vector<HWND> windows_of_same_process(HWND window);

/// Returns false if the window's thread handles no message within `patience`.
bool is_responding(HWND window, Duration patience);

}  // namespace deskhand::win
