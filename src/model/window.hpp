// A top-level window, and the process that shows it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/geometry.hpp"
#include "model/native_id.hpp"
#include "model/ref.hpp"

namespace deskhand {

/// Process ids recur; with the start time they do not.
struct ProcessId {
  std::int64_t pid = 0;
  /// An exact value from the system, good only for telling processes apart.
  std::uint64_t start = 0;
  bool operator==(const ProcessId&) const = default;
};

enum class WindowKind : std::uint8_t { Main, Dialog, Popup };
enum class WindowState : std::uint8_t { Normal, Minimized, Maximized };

/// What can be read beside a program's main windows.
enum class Surface : std::uint8_t {
  Menu,
  MenuBar,
  Popup,
  Alert,
  // From here on they are the shell's.
  Taskbar,
  Tray,
  Desktop,
  StartMenu,
  /// Toasts and the notification centre.
  Notifications,
  QuickSettings,
};

/// In the order of `Surface`.
std::vector<std::string> surface_names();

/// It has a locator, a native id or both, unless it only stands in for a silent program.
struct Window {
  /// Issued by the engine; backends leave it empty.
  WindowRef ref;
  /// Empty where the window has no accessibility tree, or its program did not answer.
  NativeId native_id;
  /// The window system's handle, or 0.
  std::uint64_t window_handle = 0;
  /// The native id of the window that this one belongs to, or 0.
  std::uint64_t owner_handle = 0;
  std::string title;
  std::string process_name;
  ProcessId process;
  /// When the process started, in milliseconds since 1970.
  std::int64_t started_at = 0;
  WindowKind kind = WindowKind::Main;
  WindowState state = WindowState::Normal;
  std::optional<Rect> rect;
  /// Which part of the shell it is. Such a window is a popup, and belongs to no other.
  std::optional<Surface> shell_part;
  /// Where in a taskbar its tray is.
  std::optional<Rect> tray;
  /// Its program's open popups that are not listed as windows, front to back.
  std::vector<Rect> popups;
  bool focused = false;
  bool modal = false;
  /// A modal dialog keeps input from this window.
  bool behind_modal = false;
  bool unresponsive = false;
  /// It belongs to the terminal or client that runs this command. Set by the engine.
  bool is_caller = false;
};

/// A window that has lost its tree is closing, and is no longer the one seen `earlier`.
bool is_same_window(const Window& earlier, const Window& now);
/// Whether `window` is a dialog or popup that may have been opened from `owner`.
bool may_belong_to(const Window& window, const Window& owner);

std::string_view name_of(WindowState state);

}  // namespace deskhand
