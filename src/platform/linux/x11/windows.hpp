// Top-level windows, as the X server and the window manager report them.
#pragma once

#include <cstdint>
#include <vector>

#include "model/window.hpp"
#include "platform/linux/display/server.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// Returns the windows from front to back. `process.pid` is the pid that the window itself reports,
/// if it reports one, and `process_name` is the window's class.
std::vector<Window> list_windows(Connection& x, Deadline deadline);

/// Returns the visible popups, from front to back.
std::vector<Popup> list_popups(Connection& x, Deadline deadline);

using Numbers = std::vector<std::uint32_t>;

/// Returns the children of the root window, from back to front.
Numbers children_of_root(Connection& x, Deadline deadline);

/// Removes the shadow that a window draws around itself. `shadow` is the window's
/// _GTK_FRAME_EXTENTS property.
Rect without_shadow(Rect rect, const Numbers& shadow);

/// Returns the pid of the local process that made the window, according to the server. Returns 0 if
/// the server does not know the pid.
std::int64_t client_pid(Connection& x, xcb_window_t window, Deadline deadline);
/// Returns the pid that the window reports, or `client_pid` if the window reports none.
std::int64_t pid_of(Connection& x, xcb_window_t window, Deadline deadline);

bool is_xwayland(Connection& x, Deadline deadline);

bool has_window_manager(Connection& x, Deadline deadline);
void activate(Connection& x, xcb_window_t window, Deadline deadline);

/// Returns the window that has the keyboard focus, followed by its ancestors.
std::vector<xcb_window_t> focus_lineage(Connection& x, Deadline deadline);
bool belongs_to_process(Connection& x, const std::vector<xcb_window_t>& windows, std::int64_t pid,
                        Deadline deadline);

/// Returns whether an open menu of a program other than `pid` has grabbed the input. That menu
/// would receive our input.
bool is_grabbed_by_another(Connection& x, std::int64_t pid, Deadline deadline);

/// Waits until the window's program has processed every event that was sent to it so far. Returns
/// false if the program does not support pings, or does not answer.
bool await_program(Connection& x, xcb_window_t window, Deadline deadline);

}  // namespace deskhand::x11
