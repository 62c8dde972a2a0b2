// GNOME's workspaces. The shell hides a minimized window and a window of another workspace alike,
// and tells only how many workspaces there are.
#pragma once

#include <functional>

#include "platform/linux/wayland/gnome/shell_tree.hpp"
#include "platform/linux/wayland/seat_use.hpp"

namespace deskhand::wayland::gnome {

enum class HiddenWindows : std::uint8_t { Minimized, OnOtherWorkspaces, Either };

/// Returns what the workspaces prove about the `count` hidden windows. With dynamic workspaces,
/// the last workspace is empty, and every other workspace that is not shown has a window.
HiddenWindows classify_hidden_windows(Workspaces workspaces, bool are_dynamic, std::size_t count);

/// Asks the shell and its settings for the arguments of `classify_hidden_windows`.
HiddenWindows hidden_windows_of(ShellTree& shell, const std::vector<Actor>& actors,
                                Deadline deadline);

/// Shows one workspace after another until `is_found` is true. Returns false, with the earlier
/// workspace shown again, if it never is.
bool search_workspaces(ShellTree& shell, Seat& seat, const std::function<bool()>& is_found,
                       Deadline deadline);

}  // namespace deskhand::wayland::gnome
