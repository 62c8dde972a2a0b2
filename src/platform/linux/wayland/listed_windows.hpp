// The window manager of a compositor that lists every window with its place and its focus.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland {

/// Windows of one program with one title can be told apart only by the focus. So a request for such
/// a window first gives the focus to each of them in turn, until the wanted tree is active.
class ListedWindows : public StackingManager {
 public:
  Flags<WindowAbility> abilities() const override { return {WindowAbility::ListsEveryWindow}; }
  NativeWindows native_windows(Deadline deadline) override;
  void place_accessible_windows(std::vector<Window>& windows, const ExtentsByKey& extents,
                                std::vector<Popup>& popups, Deadline deadline) override;
  Window measure(const Window& window, Deadline deadline) override;
  std::vector<StackedWindow> stack(Windows& listed, Deadline deadline) override;

  bool has_keyboard(const Window& window, Deadline deadline) override;
  void activate(const Window& window, Deadline deadline) override;
  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override;
  void place(const Window& window, const Rect& rect, Deadline deadline) override;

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
  virtual void focus(std::uint64_t handle, Deadline deadline) = 0;
  virtual void carry_out(std::uint64_t handle, WindowCommand command, Deadline deadline) = 0;
  virtual void set_frame(std::uint64_t handle, const Rect& frame, Deadline deadline) = 0;

  Compositor& compositor_;

 private:
  /// Returns the window with the compositor's handle and rectangles.
  Window identified(const Window& window, Deadline deadline);
  /// Returns the key of the program's only active window, or an empty text.
  std::string active_window_of(const Window& sibling, Deadline deadline) const;
  void find_buffer(Window& window, const Rect& extents, Deadline deadline);
};

}  // namespace deskhand::wayland
