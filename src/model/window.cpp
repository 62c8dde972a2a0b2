#include "model/window.hpp"

#include <array>

namespace deskhand {

bool is_same_window(const Window& earlier, const Window& now) {
  if (earlier.process != now.process) return false;
  if (!earlier.native_id.key.empty() && !now.unresponsive) {
    return earlier.native_id.key == now.native_id.key;
  }
  return earlier.window_handle == now.window_handle &&
         (now.window_handle != 0 || earlier.native_id.key == now.native_id.key);
}

bool may_belong_to(const Window& window, const Window& owner) {
  if (window.kind == WindowKind::Main || window.shell_part || is_same_window(owner, window))
    return false;
  if (window.owner_handle != 0 && owner.window_handle != 0)
    return window.owner_handle == owner.window_handle;
  // If the window system reports no owner, a program's dialogs belong to its main windows.
  return window.process == owner.process &&
         (owner.kind == WindowKind::Main || window.kind == WindowKind::Popup);
}

bool is_put_away(const Window& window) {
  return window.state == WindowState::Minimized || window.on_other_workspace;
}

std::string_view name_of(WindowState state) {
  switch (state) {
    case WindowState::Minimized: return "minimized";
    case WindowState::Maximized: return "maximized";
    case WindowState::Unknown: return "unknown";
    case WindowState::Normal: break;
  }
  return "normal";
}

std::vector<std::string> surface_names() {
  constexpr auto words =
      std::to_array<std::string_view>({"menu", "menubar", "popup", "alert", "taskbar", "tray",
                                       "desktop", "start", "notifications", "quick-settings"});
  static_assert(words.size() == static_cast<std::size_t>(Surface::QuickSettings) + 1);
  return {words.begin(), words.end()};
}

std::size_t popup_count(const std::vector<Window>& windows, const Window& owner) {
  std::size_t count = 0;
  for (const Window& window : windows) {
    if (window.process == owner.process)
      count += window.popups.size() + (window.kind == WindowKind::Popup ? 1 : 0);
  }
  return count;
}

}  // namespace deskhand
