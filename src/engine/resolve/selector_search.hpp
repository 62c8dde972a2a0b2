// Waits for a selector to have exactly one match, in a window and its dialogs.
#pragma once

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// `query.target` is a selector. If the only match cannot be used, that one is returned.
ResolvedTarget search_for(Session& session, const TargetQuery& query, Purpose purpose,
                          const ReadRequest& request);

/// Up to ten of `nodes` with their refs, for an error's list of candidates.
std::vector<Element> as_candidates(Session& session, const WindowSnapshot& snapshot,
                                   const std::vector<NodeIndex>& nodes);

/// The locator keys of what the query's selector matches now. No ref is issued for them.
std::vector<std::string> keys_matching(Session& session, const TargetQuery& query, Purpose purpose);

}  // namespace deskhand
