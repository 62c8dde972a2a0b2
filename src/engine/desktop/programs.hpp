// The programs that show windows, and ending one.
#pragma once

#include <optional>
#include <vector>

#include "engine/act/action.hpp"

namespace deskhand {

/// Each has a program's windows, front to back. Popups are left out.
std::vector<std::vector<Window>> windows_by_program(const std::vector<Window>& listed);

struct Quit {
  /// The one that named the program.
  Window window;
  bool forced = false;
  /// Its process is no more.
  bool ended = false;
  Effect effect = Effect::Unchanged;
  /// Of a dialog in which it asks something first.
  std::optional<View> dialog;
};

/// Asks each of the program's main windows to close, or with `force` ends it unasked.
Quit quit_program(Session& session, const WindowTarget& target, bool force, Duration timeout);

}  // namespace deskhand
