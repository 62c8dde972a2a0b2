// tinydesktop's Wait.
#pragma once

#include "compat/tinydesktop/call.hpp"

namespace deskhand {

Json member_wait(const MemberCall& call);
/// From an item of our `notifications`.
Json contract_notification(const Json& own);

}  // namespace deskhand
