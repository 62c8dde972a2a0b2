// What GNOME Shell's own accessibility tree tells about the screen. The shell refuses every other
// question about windows.
#pragma once

#include <optional>
#include <vector>

#include "model/window.hpp"
#include "platform/linux/wayland/compositor.hpp"

namespace deskhand::wayland::gnome {

/// A window or a popup as the shell draws it. It has no title and no process.
struct Actor {
  std::uint64_t handle = 0;
  Rect buffer;
  /// The window is minimized, or is on another workspace.
  bool is_hidden = false;
};

struct Workspaces {
  std::size_t count = 1;
  std::size_t current = 0;

  bool operator==(const Workspaces&) const = default;
};

/// Returns a handle that no X11 window has, and that JSON keeps exact.
std::uint64_t handle_for(std::string_view key);

inline bool is_x11_window(const Window& window) {
  return window.window_handle != 0 && window.window_handle >> 32U == 0;
}

class ShellTree {
 public:
  explicit ShellTree(Compositor& compositor) : compositor_(compositor) {}

  /// Returns the actors from front to back. There are none while the overview is open.
  std::vector<Actor> actors(Deadline deadline);
  /// Returns what the shell draws over the windows, such as its top bar, menus and notifications.
  std::vector<Rect> chrome(Deadline deadline);
  /// Reads the dots in the top bar, which GNOME 45 and later have for the workspaces.
  std::optional<Workspaces> workspaces(Deadline deadline);

 private:
  /// The first layer holds the background and the windows.
  const std::vector<Object>& layers(Deadline deadline);

  Compositor& compositor_;
  std::vector<Object> layers_;
};

}  // namespace deskhand::wayland::gnome
