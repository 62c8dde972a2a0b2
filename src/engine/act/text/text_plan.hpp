// Plans the actions on a part of a text: `replace`, and `select` with a phrase or a range.
#pragma once

#include "engine/act/plan.hpp"

namespace deskhand {

/// Both functions throw if the part is not found, is found several times, or cannot be changed.
Plan plan_replacement(const action::Replace& replace, const ResolvedTarget& target,
                      const RichText& seen, const Context& context, bool is_automatic);
Plan plan_text_selection(const action::SelectText& select, const ResolvedTarget& target,
                         const RichText& seen, const Context& context);

}  // namespace deskhand
