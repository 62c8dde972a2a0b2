// Finds the windows that lie on other virtual desktops.
#pragma once

#include <set>
#include <vector>

#include "base/deadline.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

/// Returns those of `windows` that are on another virtual desktop. The shell gives the answer, so
/// the result is empty if the shell does not answer within `patience`.
std::set<HWND> windows_on_other_desktops(const std::vector<HWND>& windows, Duration patience);

}  // namespace deskhand::win
