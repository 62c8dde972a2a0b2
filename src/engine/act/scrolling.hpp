// Scrolls through accessibility, or with the wheel where that is asked for.
#pragma once

#include "engine/act/route.hpp"

namespace deskhand {

SentAction scroll(Session& session, const ResolvedTarget& target, const ActionRequest& request);

SentAction scroll_to(Session& session, const ResolvedTarget& target);

/// So that a person sees what is chosen. A list that cannot be scrolled is left as it is.
void show_if_possible(Session& session, const ResolvedTarget& target);

}  // namespace deskhand
