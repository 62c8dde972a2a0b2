// Top-level windows as the X server and the window manager know them.
#pragma once

#include <cstdint>
#include <vector>

#include "model/window.hpp"
#include "platform/linux/x11.hpp"

namespace deskhand::x11 {

/// Front to back. `process.pid` is the window's own claim, and `process_name` its class.
std::vector<Window> list_windows(Connection& x, Deadline deadline);

bool has_window_manager(Connection& x, Deadline deadline);
void activate(Connection& x, xcb_window_t window, Deadline deadline);

/// The window that has the keyboard focus, and its ancestors.
std::vector<xcb_window_t> focus_lineage(Connection& x, Deadline deadline);
/// The windows under a point, from the outermost in.
std::vector<xcb_window_t> windows_at(Connection& x, Point point, Deadline deadline);
bool belongs_to_process(Connection& x, const std::vector<xcb_window_t>& windows, std::int64_t pid,
                        Deadline deadline);

/// Whether an open menu of a program other than `pid` has grabbed the input, and would get ours.
bool is_grabbed_by_another(Connection& x, std::int64_t pid, Deadline deadline);

/// Returns once the window's program has taken in every event sent to it so far. False where the
/// program cannot be asked, or did not answer.
bool await_program(Connection& x, xcb_window_t window, Deadline deadline);

}  // namespace deskhand::x11
