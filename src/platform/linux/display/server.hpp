// The display server of a desktop, which is an X server or a Wayland compositor. It provides
// everything that accessibility does not: the places of windows, real input, pixels and the
// clipboard.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "platform/platform.hpp"

namespace deskhand {

/// A surface that no window manager handles: a menu, a drop-down list or a tooltip.
struct Popup {
  std::uint64_t handle = 0;
  std::int64_t pid = 0;
  Rect rect;
  /// On Wayland, this is the popup with its shadow.
  Rect buffer;
  /// The popup is a menu that does not belong to a menu bar.
  bool is_context_menu = false;
  /// The popup is the picture that follows the pointer during a drag.
  bool is_drag_icon = false;
};

/// The windows and popups that a display server lists, each from front to back.
struct NativeWindows {
  /// `process.pid` is the pid that the server knows, and `process_name` is the window's class.
  std::vector<Window> windows;
  std::vector<Popup> popups;
};

/// The extents that programs report for their windows, by the key of each window's native id.
using ExtentsByKey = std::map<std::string, Rect>;

enum class WindowAbility : std::uint8_t {
  /// `native_windows` has every window with its place and its focus, also a window without a tree.
  ListsEveryWindow,
  /// The server knows which dialogs are modal, even if their toolkit does not report that.
  KnowsModalDialogs,
};

/// The methods that are also in `Windows` have the same meaning as there.
class WindowManager {
 public:
  virtual ~WindowManager() = default;
  virtual Flags<WindowAbility> abilities() const = 0;
  virtual NativeWindows native_windows(Deadline deadline) = 0;
  /// Completes the list after the native windows have been merged with the accessible windows. A
  /// window that is only accessible arrives without a handle and without a rectangle. This function
  /// takes from `popups` each popup that it recognises as such a window.
  virtual void place_accessible_windows(std::vector<Window>& windows, const ExtentsByKey& extents,
                                        std::vector<Popup>& popups, Deadline deadline) = 0;
  virtual Window measure(const Window& window, Deadline /*deadline*/) { return window; }

  virtual void activate(const Window& window, Deadline deadline) = 0;
  virtual bool has_keyboard(const Window& window, Deadline deadline) = 0;
  virtual SentBy send(const Window& window, WindowCommand command, Deadline deadline) = 0;
  virtual void place(const Window& window, const Rect& rect, Deadline deadline) = 0;
  /// Cuts the window's program off, if the window's pid does not name that program on this machine.
  /// Returns whether it did so.
  virtual bool disconnect_if_foreign(const Window& /*window*/, Deadline /*deadline*/) {
    return false;
  }
};

/// Each part that a server lacks throws `unsupported` with the reason when it is used. The server
/// must outlive the parts that it makes.
class DisplayServer {
 public:
  virtual ~DisplayServer() = default;
  virtual WindowManager& window_manager() = 0;
  virtual std::unique_ptr<Input> make_input(Accessibility& accessibility, Deadline deadline) = 0;
  /// `listed` is the merged list of windows.
  virtual std::unique_ptr<Screen> make_screen(Windows& listed) = 0;
  virtual std::unique_ptr<Clipboard> make_clipboard() = 0;
  virtual std::vector<Check> diagnose(bool fix, Deadline deadline) = 0;
};

}  // namespace deskhand
