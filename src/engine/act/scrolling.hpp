// Scrolls through accessibility, or with the wheel where that is asked for.
#pragma once

#include "engine/act/route.hpp"

namespace deskhand {

Sent scroll(Session& session, const Located& target, const ActionRequest& request);

Sent scroll_to(Session& session, const Located& target);

/// So that a person sees what is chosen. A list that cannot be scrolled is left as it is.
void show_if_possible(Session& session, const Located& target);

}  // namespace deskhand
