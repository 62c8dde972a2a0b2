// Presses a check box with three states until the box has the state that was asked for.
#pragma once

#include <functional>

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Call this after the first press. Toolkits go through the three states in different orders. If a
/// press led out of or into the mixed state and missed the wanted state, this calls `press` with a
/// new reading of the box. A press that shows no result is never repeated.
void press_past_mixed(Session& session, const ResolvedTarget& box, SentAction& sent,
                      const std::function<void(ResolvedTarget&)>& press);

}  // namespace deskhand
