// Words the refusals of a ref. Each refusal says what has changed, and how to go on.
#pragma once

#include <string_view>

#include "base/error.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

Error stale_ref(const ElementRecord& record, std::string_view why);

/// Refuses a ref whose control still exists as `now`, and has another identity. Outside a row, the
/// error offers the control as it is now, with a new ref.
Error changed_identity(Session& session, const ElementRecord& record, const ResolvedTarget& now,
                       Difference difference);

/// Refuses a ref whose button has another name. The new name is recorded, so the same command
/// succeeds when it is repeated.
Error renamed_button(Session& session, const ElementRecord& record, const ResolvedTarget& now);

}  // namespace deskhand
