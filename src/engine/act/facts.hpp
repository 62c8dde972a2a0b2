// Reads what the plan of an action must know about its target beyond the window's tree.
#pragma once

#include "engine/act/plan.hpp"

namespace deskhand {

/// Reads only what this kind of action needs, which for most actions is nothing.
TargetFacts facts_for(Session& session, const action::Any& wanted, const ResolvedTarget& target);

}  // namespace deskhand
