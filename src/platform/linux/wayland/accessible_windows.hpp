// The windows of a Wayland desktop, as far as their programs tell about them. The compositors that
// tell more build on this class.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/seat_use.hpp"

namespace deskhand::wayland {

class AccessibleWindows : public StackingManager {
 public:
  /// `compositor` must outlive this object.
  AccessibleWindows(Compositor& compositor, SeatSource seat)
      : compositor_(compositor), seat_(std::move(seat)) {}

  Flags<WindowAbility> abilities() const override { return {}; }
  NativeWindows native_windows(Deadline deadline) override;
  void place_accessible_windows(std::vector<Window>& windows, const ExtentsByKey& extents,
                                std::vector<Popup>& popups, Deadline deadline) override;
  std::vector<StackedWindow> stack(Windows& /*listed*/, Deadline /*deadline*/) override {
    return {};
  }

  void activate(const Window& window, Deadline deadline) override;
  bool has_keyboard(const Window& window, Deadline deadline) override;
  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override;
  void place(const Window& window, const Rect& rect, Deadline deadline) override;

 protected:
  /// Opens the seat, and returns whether the window then has the keyboard. A desktop without a real
  /// keyboard has no focus until then.
  bool has_keyboard_with_seat(const Window& window, Deadline deadline);
  /// Returns whether the window gets the keyboard within that time.
  bool gets_keyboard(const Window& window, Duration limit, Deadline deadline);
  /// Runs the action with which a toolkit itself carries out the command, if the window has it.
  bool send_through_toolkit(const Window& window, WindowCommand command, Deadline deadline) const;

  Compositor& compositor_;
  SeatSource seat_;
};

/// Gives every window an outline, and every popup window the place that follows from its program's
/// window. It also marks the portal's dialog if a deskhand command is waiting for that dialog.
void complete_wayland_windows(Compositor& compositor, std::vector<Window>& windows,
                              const ExtentsByKey& extents, std::vector<Popup>& popups,
                              Deadline deadline);

/// Returns the part of a window's extents that is not shadow, relative to the corner of the
/// extents. Returns nothing unless the window's children show a shadow on every side.
std::optional<Rect> inside_shadow(Compositor& compositor, const Window& window, const Rect& extents,
                                  Deadline deadline);

}  // namespace deskhand::wayland
