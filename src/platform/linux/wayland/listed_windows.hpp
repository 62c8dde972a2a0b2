// The window manager of a compositor that lists every window with its place and its focus.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland {

class ListedWindows : public StackingManager {
 public:
  Flags<WindowAbility> abilities() const override { return {WindowAbility::ListsEveryWindow}; }
  NativeWindows native_windows(Deadline deadline) override;
  void place_accessible_windows(std::vector<Window>& windows, const ExtentsByKey& extents,
                                std::vector<Popup>& popups, Deadline deadline) override;
  std::vector<StackedWindow> stack(Windows& listed, Deadline deadline) override;
  bool has_keyboard(const Window& window, Deadline deadline) override;

 protected:
  /// `compositor` must outlive this object.
  explicit ListedWindows(Compositor& compositor) : compositor_(compositor) {}

  struct Entry {
    /// The window has a handle, a rectangle and an outline.
    Window window;
    /// The window is neither minimized nor on another workspace.
    bool is_shown = true;
    /// The entry is a menu, a drop-down list or a tooltip.
    bool is_popup = false;
  };

  /// Asks the compositor, and returns the entries from front to back.
  virtual std::vector<Entry> entries(Deadline deadline) = 0;
  /// Returns the window's handle. Throws if the compositor does not list the window.
  static std::uint64_t handle_of(const Window& window);
  /// Returns the frame that the window must get in order to have that rectangle.
  static Rect frame_around(const Window& window, const Rect& rect);

  Compositor& compositor_;
};

}  // namespace deskhand::wayland
