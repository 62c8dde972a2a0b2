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

/// Identifies a process. The system reuses pids, but not a pid together with its start time.
struct ProcessId {
  std::int64_t pid = 0;
  /// The start time in the system's own unit. Use it only to distinguish processes.
  std::uint64_t start = 0;
  bool operator==(const ProcessId&) const = default;
};

enum class WindowKind : std::uint8_t { Main, Dialog, Popup };
/// The state is unknown where Wayland gives no way to tell a window from another that looks like
/// it.
enum class WindowState : std::uint8_t { Normal, Minimized, Maximized, Unknown };

/// The parts of the desktop that can be read, other than the main windows of programs.
enum class Surface : std::uint8_t {
  Menu,
  MenuBar,
  Popup,
  Alert,
  // The remaining surfaces belong to the desktop's shell.
  Taskbar,
  Tray,
  Desktop,
  StartMenu,
  /// Toasts and the notification centre.
  Notifications,
  QuickSettings,
};

/// Returns the names of the surfaces, in the order of `Surface`.
std::vector<std::string> surface_names();

/// What a Wayland compositor knows about the place of a window. The window's program does not know
/// its place, and counts positions from a corner of one of these rectangles or of `Window::rect`.
struct Outline {
  /// The window with its title bar and borders. It is empty if it is unknown.
  Rect frame;
  /// Everything that the program draws, with the shadow. It is empty if it is unknown.
  Rect buffer;
  /// The scale of the window's monitor.
  double scale = 1;
};

/// A window has a native id, a window handle or both. The exception is a placeholder for a program
/// that does not respond, which may have neither.
struct Window {
  /// The engine issues the ref. Backends leave it empty.
  WindowRef ref;
  /// The id is empty if the window has no accessibility tree, or if its program did not respond.
  NativeId native_id;
  /// The window system's handle, or 0.
  std::uint64_t window_handle = 0;
  /// The handle of the window that owns this window, or 0.
  std::uint64_t owner_handle = 0;
  std::string title;
  std::string process_name;
  ProcessId process;
  /// The time at which the process started, in milliseconds since 1970.
  std::int64_t started_at = 0;
  WindowKind kind = WindowKind::Main;
  WindowState state = WindowState::Normal;
  std::optional<Rect> rect;
  /// Every window on Wayland has an outline, and no other window has.
  std::optional<Outline> outline;
  /// The part of the shell that this window shows, if any. Such a window is a popup without an
  /// owner.
  std::optional<Surface> shell_part;
  /// For a taskbar, the area of its tray.
  std::optional<Rect> tray;
  /// The program's open popups that are not listed as windows, from front to back.
  std::vector<Rect> popups;
  /// `rect` is missing or is an estimate, and `Windows::measure` gives the true rectangle.
  bool needs_measuring = false;
  /// `Windows::activate` has a way to bring this window to the front.
  bool can_be_activated = true;
  /// The window asks the person whether deskhand may control the desktop.
  bool asks_for_consent = false;
  /// The window system says that this is GTK's file chooser. Many file choosers do not say so.
  bool is_file_chooser = false;
  /// The file chooser draws its own title bar, and has its buttons there.
  bool has_header_bar = false;
  /// The window is on a workspace, or virtual desktop, that no monitor shows now.
  bool on_other_workspace = false;
  /// The window counts as minimized, but the desktop hides a window of another workspace alike.
  bool may_be_on_other_workspace = false;
  bool focused = false;
  bool modal = false;
  /// A modal dialog blocks input to this window.
  bool behind_modal = false;
  bool unresponsive = false;
  /// The window belongs to the terminal or client that runs this command. The engine sets this
  /// flag.
  bool is_caller = false;
};

/// Returns whether two listings show the same window. A window that has lost its tree since
/// `earlier` is closing, and does not count as the same.
bool is_same_window(const Window& earlier, const Window& now);
/// Returns whether the window is minimized or is on another workspace.
bool is_put_away(const Window& window);
/// Returns whether `window` is a dialog or popup that may have been opened from `owner`.
bool may_belong_to(const Window& window, const Window& owner);

std::string_view name_of(WindowState state);

/// Returns how many menus and other popups the program of `owner` has open.
std::size_t popup_count(const std::vector<Window>& windows, const Window& owner);

}  // namespace deskhand
