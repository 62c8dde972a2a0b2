// The native actions of a control that has a window, beyond the standard actions.
#pragma once

#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/sender.hpp"

namespace deskhand::win {

std::vector<std::string> actions_by_message(const Control& control, const Node& node);
/// `name` is one of the names that `actions_by_message` gave.
void run_action_by_message(Sender& sender, const Control& control, std::string_view name);

/// Sets a track bar's position, and notifies its parent as the end of a drag would.
void move_thumb(Sender& sender, const Control& trackbar, int position);

}  // namespace deskhand::win
