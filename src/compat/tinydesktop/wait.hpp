// Implements tinydesktop's member Wait.
#pragma once

#include "compat/tinydesktop/call.hpp"

namespace deskhand {

Json member_wait(const MemberCall& call);
/// Converts an item of deskhand's `notifications` array to the contract's form.
Json contract_notification(const Json& own);

}  // namespace deskhand
