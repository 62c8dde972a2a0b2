// What the window server knows. It answers for a frozen program too.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/screen.hpp"

namespace deskhand::mac {

/// An ordinary window has the level 0. Panels lie between 0 and the Dock.
inline constexpr int dock_level = 20;
inline constexpr int menu_level = 101;
inline constexpr int tooltip_level = 200;
inline constexpr int cursor_level = 1 << 30;

struct ServerWindow {
  std::uint32_t id = 0;
  std::int64_t pid = 0;
  /// This is empty without the permission for Screen Recording.
  std::string title;
  Rect rect;
  int level = 0;
  bool is_on_screen = false;

  bool is_ordinary() const { return level >= 0 && level < dock_level; }
};

/// Returns the windows on screen from front to back, and then all other windows.
std::vector<ServerWindow> server_windows();

/// Without the system's private functions, every window that is not on screen may be.
bool may_be_on_other_space(const ServerWindow& window);
std::vector<Display> active_displays();

}  // namespace deskhand::mac
