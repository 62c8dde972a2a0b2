// Explains why a selector has no match, and lists the controls that the caller may have meant.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "engine/resolve/selector_scopes.hpp"

namespace deskhand {

/// Returns the query's target, quoted for a message.
std::string quoted_target_of(const TargetQuery& query);

/// Returns up to ten of `nodes` as elements with refs, for an error's list of candidates.
std::vector<Element> as_candidates(Session& session, const WindowSnapshot& snapshot,
                                   const std::vector<NodeIndex>& nodes);

/// Returns the error with `matches` as its candidates.
Error with_matches(Session& session, Error error, const SelectorScopes& scopes,
                   const std::vector<Match>& matches);

/// Returns the error for a selector that has fewer `matches` than the query needs. Each of `gaps`
/// names a part that was not searched.
Error no_match_error(Session& session, const TargetQuery& query, const SelectorScopes& scopes,
                     const std::vector<Match>& matches, std::vector<std::string> gaps);

}  // namespace deskhand
