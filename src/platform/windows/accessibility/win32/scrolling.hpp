// Scrolls a standard control by window message.
#pragma once

#include <optional>

#include "platform/accessibility.hpp"
#include "platform/windows/accessibility/win32/controls.hpp"
#include "platform/windows/accessibility/win32/sender.hpp"

namespace deskhand::win {

/// Returns nothing if the control has no standard scroll bar for that axis.
std::optional<Scrolled> scroll_by_message(const Control& control, ScrollBy amount);

/// Scrolls an item into view. Throws `not_invokable` unless the item is a row of a standard list
/// or tree.
void show_item(Sender& sender, const Control& control, ControlKind kind,
               std::optional<std::uint64_t> item);

/// Returns the share of the control's content that lies above its view, from 0 to 1. Returns
/// nothing if the control has no vertical scroll bar.
std::optional<double> share_scrolled_away(const Control& control);

}  // namespace deskhand::win
