// Finds the control that a ref stands for, and checks that it still has the identity that it had
// when the ref was printed.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Throws `stale_ref` unless the control is unchanged, or exactly one control has taken its place.
ResolvedTarget resolve_ref(Session& session, ElementRef ref, Purpose purpose,
                           const ReadRequest& request);

}  // namespace deskhand
