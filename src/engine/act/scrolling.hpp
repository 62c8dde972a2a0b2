// Scrolls through accessibility. Under --headed, scrolling to a control uses the real wheel.
#pragma once

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Scrolls the target, or the nearest container around the target that scrolls in that direction.
SentAction scroll_pages(Session& session, const ResolvedTarget& target, ScrollBy amount);

/// Scrolls until the target, which is off screen, shows or until nothing moves any more.
DeliveryTiming scroll_into_view(Session& session, const ResolvedTarget& target);

/// Scrolls to the target as a preparation for selecting it. If its list cannot be scrolled, the
/// reply gets a note, and this is no failure.
void reveal(Session& session, const ResolvedTarget& target);

}  // namespace deskhand
