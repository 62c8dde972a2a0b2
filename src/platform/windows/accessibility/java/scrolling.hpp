// Scrolls a scroll pane. The bridge cannot move a scroll bar, so the bar is given the focus for a
// moment, and gets the keys that a person would press there.
#pragma once

#include "platform/windows/accessibility/java/actions.hpp"

namespace deskhand::win::java {

/// Returns nothing if the pane has no scroll bar for that direction.
std::optional<Scrolled> scroll_pane(const ActionTarget& target, ScrollBy amount);

/// Scrolls each pane around the target until the start of the target shows.
void scroll_into_view(const ActionTarget& target);

}  // namespace deskhand::win::java
