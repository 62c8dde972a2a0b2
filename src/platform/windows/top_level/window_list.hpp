// Top-level windows as a person sees them. Listing sends a program nothing that it could block on.
#pragma once

#include <memory>

#include "os/windows/win32.hpp"
#include "platform/platform.hpp"

namespace deskhand::win {

std::unique_ptr<Windows> make_windows();

/// The shown windows, menus included, of the process that `window` is in.
std::vector<HWND> windows_beside(HWND window);

/// False if the window's thread takes no message within `patience`.
bool answers(HWND window, Duration patience);

}  // namespace deskhand::win
