// Lists the programs on the accessibility bus, and their top-level windows.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "model/window.hpp"
#include "os/linux/proc.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

struct ProgramWindows {
  ProcessInfo process;
  /// The newest window comes first. Each has a native id, title, kind and states. Its `rect` is in
  /// the toolkit's coordinates, which may be scaled.
  std::vector<Window> windows;
  bool answered = false;
};

/// Returns whether the window's toolkit puts its context menus in no accessibility tree.
bool has_context_menus_without_tree(sd_bus* bus, const Window& window, Deadline deadline);

/// Returns once the window's program has handled the keys that it has received. A toolkit may hold
/// each key back until it has asked the registry about that key, as Qt does. A shortcut acts at
/// once, so it would overtake the keys before it.
void await_pending_keys(sd_bus* bus, const Window& window, Deadline deadline);

/// Not every toolkit reports which windows are modal. Where the display server cannot supply that
/// either, every window with the role of an alert counts as modal.
enum class Alerts : std::uint8_t { AsTold, AreModal };

/// Asks all wanted programs at once, and stops waiting when no reply has come for `patience`. A
/// process that a signal has stopped is listed, and is not asked.
std::vector<ProgramWindows> list_programs(sd_bus* bus,
                                          const std::function<bool(std::int64_t pid)>& is_wanted,
                                          Alerts alerts, Duration patience, Deadline deadline);

/// Returns the windows of one process, or of all processes, as `list_programs` finds them.
std::vector<Window> list_windows(sd_bus* bus, std::optional<std::int64_t> pid, Duration patience,
                                 Deadline deadline);

}  // namespace deskhand::atspi
