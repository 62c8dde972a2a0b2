// What Windows tells of a top-level window without a message to its program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/windows/win32.hpp"

namespace deskhand::win {

/// Front to back, with those of the shell that `EnumWindows` leaves out.
std::vector<HWND> top_level_windows();

std::string title_of(HWND window);
bool is_shown(HWND window);
Rect frame_of(HWND window);
DWORD program_behind(HWND window);
std::optional<Surface> shell_part_of(HWND window);

}  // namespace deskhand::win
