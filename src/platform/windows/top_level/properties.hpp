// Properties of top-level windows that can be read without a message to their program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

/// Returns the top-level windows from front to back, including the shell's windows that
/// `EnumWindows` leaves out.
std::vector<HWND> top_level_windows();

std::string title_of(HWND window);
/// Returns whether the window is visible and not cloaked. Suspended Store apps and the windows of
/// other virtual desktops count as visible, but are cloaked.
bool is_shown(HWND window);
/// Returns the window's rectangle without the invisible border that serves for resizing.
Rect frame_of(HWND window);
/// Returns the process that a person would call the window's program. A Store app's frame belongs
/// to ApplicationFrameHost, and only the window inside the frame belongs to the app. Returns 0
/// for a frame that is on screen before its app exists. Such a frame is not listed, because its ref
/// would go stale as soon as the app appears.
DWORD program_pid_of(HWND window);
/// Returns which part of the shell the window is, or nothing for any other window.
std::optional<Surface> shell_part_of(HWND window);

}  // namespace deskhand::win
