// Scrolls by the Scroll pattern, or by the messages of a standard scroll bar.
#pragma once

#include <optional>

#include "os/windows/job.hpp"
#include "platform/platform.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"

namespace deskhand::win {

/// Runs inside a `Job`. Nothing where the element does not scroll that way.
std::optional<Scrolled> scroll_by_pattern(IUIAutomationElement* element, ScrollBy amount,
                                          Heartbeat& heartbeat);

/// Nothing where the control has no such bar.
std::optional<Scrolled> scroll_by_message(const Control& control, ScrollBy amount);

/// Throws `not_invokable` for what is no row of a standard list or tree.
void show_item(const Control& control, ControlKind kind, std::optional<std::uint64_t> item);

}  // namespace deskhand::win
