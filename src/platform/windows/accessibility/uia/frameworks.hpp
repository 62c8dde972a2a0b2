// The ways in which the providers of WPF, WinForms and Qt differ from what a person's action does.
// These facts come from the frameworks' source code.
#pragma once

#include "platform/accessibility.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// Adjusts the actions and traits of a node whose patterns have been read.
void apply_framework_quirks(Node& node, const CachedProperties& properties);

/// Returns whether a check box, radio button or checkable item must be toggled or selected through
/// its Invoke action, because its other patterns set the state without running the click handler.
bool toggles_by_invoking(const Node& node, const CachedProperties& properties);

/// Returns how long a press takes to run its handler after the pattern call has returned.
Duration press_delay(const Node& node, Operation operation, const CachedProperties& properties);

}  // namespace deskhand::win
