// The top-level windows of a desktop.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/deadline.hpp"
#include "model/window.hpp"
#include "os/process.hpp"

namespace deskhand {

struct WindowQuery {
  /// Lists only this process's windows, and the dialogs that other processes show for them.
  std::optional<ProcessId> process;
  /// How long to wait for a program before its windows are listed as unresponsive.
  Duration patience = unresponsive_after;
  /// Lists the shell's windows too, such as the taskbar. A query for a process always does.
  bool with_shell = false;
};

enum class WindowCommand : std::uint8_t { Minimize, Maximize, Restore, Close };

/// A desktop that takes no requests about a window gets its own keyboard shortcut instead.
enum class SentBy : std::uint8_t { Request, Keyboard };

class Windows {
 public:
  virtual ~Windows() = default;
  /// Returns the windows front to back, if the system reports their order. The windows of a program
  /// that does not answer are listed as unresponsive.
  virtual std::vector<Window> list(const WindowQuery& query, Deadline deadline) = 0;
  /// Returns whether every window gets a `rect` once it is shown.
  virtual bool reports_positions() const { return true; }
  /// Returns a window that `needs_measuring` with its true rectangle. The window must have the
  /// keyboard.
  virtual Window measure(const Window& window, Deadline /*deadline*/) { return window; }

  /// Asks for the window to come to the front; `has_keyboard` says whether it came.
  virtual void activate(const Window& window, Deadline deadline) = 0;
  virtual bool has_keyboard(const Window& window, Deadline deadline) = 0;
  /// The next three methods only ask. The next listing shows whether the request was granted.
  virtual SentBy send(const Window& window, WindowCommand command, Deadline deadline) = 0;
  /// Asks the window's program to end. Returns false, and sends nothing, if the way to end the
  /// program is to close its windows.
  virtual bool ask_to_quit(const Window& /*window*/, Deadline /*deadline*/) { return false; }
  virtual void place(const Window& window, const Rect& rect, Deadline deadline) = 0;
};

}  // namespace deskhand
