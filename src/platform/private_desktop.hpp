// Desktops that deskhand starts itself, where an agent works without touching the user's screen.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

struct PrivateDesktop {
  std::string name;
  /// What a program needs in its environment to open on this desktop.
  Environment environment;
  /// Is false if the display server has ended. `stop_desktop` must still end the other processes.
  bool running = true;
};

struct ScreenSize {
  int width = 1920;
  int height = 1200;
};

/// Starts a desktop. If a desktop of this name is already running, it is returned as it is.
PrivateDesktop start_desktop(const Context& context, const std::string& name, ScreenSize size,
                             Deadline deadline);

/// Ends the desktop and every program on it. Returns false if no desktop has this name.
bool stop_desktop(const Context& context, const std::string& name, Deadline deadline);

std::vector<PrivateDesktop> list_desktops(const Context& context);

/// A desktop that is stopped when this object is destroyed, or when this process is killed.
class TemporaryDesktop {
 public:
  virtual ~TemporaryDesktop() = default;
  virtual const std::string& name() const = 0;
  /// If the desktop has ended, starts an empty desktop of the same name and returns true.
  virtual bool restart_if_ended(Deadline deadline) = 0;
};

std::unique_ptr<TemporaryDesktop> start_temporary_desktop(const Context& context, ScreenSize size,
                                                          Deadline deadline);

struct DesktopWatch {
  /// The Unix socket of the desktop's VNC server. Only this user can reach it.
  std::string socket;
  /// The viewer's process, if a viewer could be started.
  std::optional<std::int64_t> viewer;
  /// Why no viewer was started.
  std::string obstacle;
};

/// Starts a VNC server that lasts as long as the desktop, unless the desktop already has one, and
/// opens a viewer on the caller's own screen.
DesktopWatch watch_desktop(const Context& context, const std::string& name, bool is_view_only,
                           Deadline deadline);

/// Runs a command on `context.desktop`, with this process's streams, and returns its exit code.
int run_on_desktop(const Context& context, const std::vector<std::string>& command);

}  // namespace deskhand
