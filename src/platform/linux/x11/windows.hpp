// Top-level windows as the X server and the window manager know them.
#pragma once

#include <cstdint>
#include <vector>

#include "model/window.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// Front to back. `process.pid` is the window's own claim, and `process_name` its class.
std::vector<Window> list_windows(Connection& x, Deadline deadline);

/// A window that no window manager handles: a menu, a drop-down list or a tooltip.
struct Popup {
  xcb_window_t id = XCB_NONE;
  std::int64_t pid = 0;
  Rect rect;
  /// A menu that hangs from no menu bar.
  bool is_context_menu = false;
};

/// Front to back.
std::vector<Popup> list_popups(Connection& x, Deadline deadline);

using Numbers = std::vector<std::uint32_t>;

/// Back to front.
Numbers children_of_root(Connection& x, Deadline deadline);

/// `shadow` is the window's _GTK_FRAME_EXTENTS.
Rect without_shadow(Rect rect, const Numbers& shadow);

/// The local process that made the window, as the server knows it; else 0.
std::int64_t client_pid(Connection& x, xcb_window_t window, Deadline deadline);
/// What the window claims, and failing that `client_pid`.
std::int64_t pid_of(Connection& x, xcb_window_t window, Deadline deadline);

bool is_xwayland(Connection& x, Deadline deadline);

bool has_window_manager(Connection& x, Deadline deadline);
void activate(Connection& x, xcb_window_t window, Deadline deadline);

/// The window that has the keyboard focus, and its ancestors.
std::vector<xcb_window_t> focus_lineage(Connection& x, Deadline deadline);
bool belongs_to_process(Connection& x, const std::vector<xcb_window_t>& windows, std::int64_t pid,
                        Deadline deadline);

/// Whether an open menu of a program other than `pid` has grabbed the input, and would get ours.
bool is_grabbed_by_another(Connection& x, std::int64_t pid, Deadline deadline);

/// Returns once the window's program has taken in every event sent to it so far. False where the
/// program cannot be asked, or did not answer.
bool await_program(Connection& x, xcb_window_t window, Deadline deadline);

}  // namespace deskhand::x11
