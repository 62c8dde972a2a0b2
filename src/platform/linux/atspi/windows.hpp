// The programs on the accessibility bus, and their top-level windows.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "model/window.hpp"
#include "os/linux/proc.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

struct ProgramWindows {
  ProcessInfo process;
  /// Newest first. Each has a locator, title, kind and states; `rect` is the toolkit's own.
  std::vector<Window> windows;
  bool answered = false;
};

bool is_qt(sd_bus* bus, const Window& window, Deadline deadline);

/// Qt holds each key back until it has asked the registry about it, while a shortcut acts at once
/// and so overtakes the keys before it. Returns once the window's program has had those answers.
void await_held_keys(sd_bus* bus, const Window& window, Deadline deadline);

/// Qt does not say which windows are modal. Without X11 to tell, its message boxes count as such.
enum class Alerts : std::uint8_t { AsTold, AreModal };

/// Asks all programs at once, and gives each `patience` at most. A stopped one is not asked.
std::vector<ProgramWindows> list_programs(sd_bus* bus,
                                          const std::function<bool(std::int64_t pid)>& is_wanted,
                                          Alerts alerts, Duration patience, Deadline deadline);

}  // namespace deskhand::atspi
