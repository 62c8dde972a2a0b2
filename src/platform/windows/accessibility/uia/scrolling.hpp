// Scrolls an element through UI Automation's Scroll pattern.
#pragma once

#include <optional>

#include "os/windows/job.hpp"
#include "platform/accessibility.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// UIA_ScrollPatternNoScroll: the percentage that leaves an axis where it is.
inline constexpr double no_scroll = -1;

/// Returns nothing if the element does not scroll along that axis. It must run inside a `Job`.
std::optional<Scrolled> scroll_by_pattern(IUIAutomationElement* element, ScrollBy amount,
                                          Heartbeat& heartbeat);

}  // namespace deskhand::win
