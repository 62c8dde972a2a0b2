// Gives a date or a time in ISO form to a field that writes it in another form, or that has a part
// for each number.
#pragma once

#include "engine/act/plan.hpp"

namespace deskhand {

/// Returns nothing unless the target is such a field and the text is in ISO form.
std::optional<Plan> plan_moment(const ResolvedTarget& target, const action::Fill& fill,
                                const Context& context, bool is_automatic);

SentAction fill_moment(Session& session, const ResolvedTarget& target,
                       const route::FillMoment& step);

}  // namespace deskhand
