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
  /// Only this process's windows, and dialogs that other processes show for them.
  std::optional<ProcessId> process;
  /// How long to wait for a program before its windows are listed as unresponsive.
  Duration patience = unresponsive_after;
  /// Also the shell's own, such as the taskbar. A query for a process always has those.
  bool with_shell = false;
};

enum class WindowCommand : std::uint8_t { Minimize, Maximize, Restore, Close };

class Windows {
 public:
  virtual ~Windows() = default;
  /// Front to back where the system tells. A silent program is listed with what is known of it.
  virtual std::vector<Window> list(const WindowQuery& query, Deadline deadline) = 0;
  /// Whether every window that is shown comes to have a `rect`.
  virtual bool tells_places() const { return true; }

  /// Asks for the window to come to the front; `has_keyboard` tells whether it did.
  virtual void activate(const Window& window, Deadline deadline) = 0;
  virtual bool has_keyboard(const Window& window, Deadline deadline) = 0;
  /// These two only ask, and the next listing tells what came of it.
  virtual void send(const Window& window, WindowCommand command, Deadline deadline) = 0;
  virtual void place(const Window& window, const Rect& rect, Deadline deadline) = 0;
};

}  // namespace deskhand
