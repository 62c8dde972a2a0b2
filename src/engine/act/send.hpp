// Carries out a plan.
#pragma once

#include "engine/act/plan.hpp"

namespace deskhand {

/// Sends the steps of `plan`, which is no refusal. The caller holds the plan's locks. A step that
/// chooses an option of a list moves `target` to that option.
SentAction send_plan(Session& session, const Plan& plan, ResolvedTarget& target);

}  // namespace deskhand
