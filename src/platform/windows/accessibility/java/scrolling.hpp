// Scrolls a scroll pane. The bridge cannot move a scroll bar, so the bar is given the focus for a
// moment, and gets the keys that a person would press there.
#pragma once

#include "platform/windows/accessibility/java/actions.hpp"

namespace deskhand::win::java {

/// Returns nothing if the pane has no scroll bar for that direction.
std::optional<Scrolled> scroll_pane(const ActionTarget& target, ScrollBy amount);

}  // namespace deskhand::win::java
