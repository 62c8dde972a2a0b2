// Plans the selection of one item of a list, a grid, a menu or a set of tabs.
#pragma once

#include "engine/act/plan.hpp"

namespace deskhand {

/// Throws if there is no route. `has_other_selection` is the fact from `TargetFacts`.
Plan plan_selection(const ResolvedTarget& target, SelectMode mode, bool has_other_selection,
                    const Context& context, bool is_automatic);

}  // namespace deskhand
