// Scrolls through accessibility, or with the wheel where that is asked for.
#pragma once

#include "engine/delivery.hpp"

namespace deskhand {

Sent scroll(Session& session, const Located& target, const ActionRequest& request);

Sent scroll_to(Session& session, const Located& target);

}  // namespace deskhand
