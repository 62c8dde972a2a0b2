// Desktops of deskhand's own making, where an agent works without touching the user's screen.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

struct PrivateDesktop {
  std::string name;
  /// What a program needs in its environment to open on this desktop.
  Environment environment;
  /// False where its display server has ended and the rest awaits `stop_desktop`.
  bool running = true;
};

struct ScreenSize {
  int width = 1920;
  int height = 1200;
};

/// Returns the desktop of that name as it is, if it is already running.
PrivateDesktop start_desktop(const Context& context, const std::string& name, ScreenSize size,
                             Deadline deadline);

/// Ends the desktop and every program on it. False if there was none of that name.
bool stop_desktop(const Context& context, const std::string& name, Deadline deadline);

std::vector<PrivateDesktop> list_desktops(const Context& context);

/// A desktop that is stopped when this is destroyed, or when this process is killed.
class TemporaryDesktop {
 public:
  virtual ~TemporaryDesktop() = default;
  virtual const std::string& name() const = 0;
};

std::unique_ptr<TemporaryDesktop> start_temporary_desktop(const Context& context, ScreenSize size,
                                                          Deadline deadline);

/// Runs a command on `context.desktop`, with this process's streams, and returns its exit code.
int run_on_desktop(const Context& context, const std::vector<std::string>& command);

}  // namespace deskhand
