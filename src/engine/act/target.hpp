// Finds what an action is for: the control, point or window that its request names.
#pragma once

#include <optional>

#include "engine/act/request.hpp"

namespace deskhand {

/// Reads the target's window afresh, and finds the target in it. An action that sends keys to a
/// window also brings the window to the front.
ResolvedTarget resolve_target(Session& session, const ActionRequest& request);

/// Returns the control that the action operates in place of `target`: the field of an editable
/// combo box, the check box in a row, or the row of a plain cell. Returns nothing if the action
/// operates `target` itself.
std::optional<ResolvedTarget> substitute_for(Session& session, const ActionRequest& request,
                                             const ResolvedTarget& target);

/// Returns the window that keys go to. This is the named window, or else the focused window. If a
/// modal dialog blocks the window, the dialog is returned.
ResolvedTarget receiver_of_keys(Session& session, const std::optional<WindowTarget>& target);

}  // namespace deskhand
