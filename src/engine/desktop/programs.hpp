// Groups windows by program, and quits a program.
#pragma once

#include <optional>
#include <vector>

#include "engine/act/action.hpp"

namespace deskhand {

/// Returns one list for each program, with the program's windows from front to back. Popups are
/// left out.
std::vector<std::vector<Window>> windows_by_program(const std::vector<Window>& listed);

struct Quit {
  /// The window by which the caller named the program.
  Window window;
  bool forced = false;
  /// The program's process has ended.
  bool ended = false;
  Effect effect = Effect::Unchanged;
  /// The view of a dialog that the program opened instead of quitting.
  std::optional<View> dialog;
};

/// Asks each of the program's main windows to close. With `force`, kills the process instead.
Quit quit_program(Session& session, const WindowTarget& target, bool force, Duration timeout);

}  // namespace deskhand
