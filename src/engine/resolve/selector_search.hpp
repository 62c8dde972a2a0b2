// Searches a window and its dialogs for a selector, and waits until the selector has a match.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Resolves `query.target`, which must be a selector. Throws `ambiguous` if there are several
/// matches, and `not_found` if there is none at the timeout. A match that is blocked, or still
/// disabled at the timeout, is returned; `resolve` reports why it cannot be used.
ResolvedTarget search_for(Session& session, const TargetQuery& query, Purpose purpose,
                          const ReadRequest& request);

/// Returns up to ten of `nodes` as elements with refs, for an error's list of candidates.
std::vector<Element> as_candidates(Session& session, const WindowSnapshot& snapshot,
                                   const std::vector<NodeIndex>& nodes);

/// Returns the native id keys of the controls that the query's selector matches now. No refs are
/// issued for those controls.
std::vector<std::string> keys_matching(Session& session, const TargetQuery& query, Purpose purpose);

}  // namespace deskhand
