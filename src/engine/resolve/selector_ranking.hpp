// Collects the nodes that match a selector, and keeps those that the caller most likely means.
#pragma once

#include <vector>

#include "engine/resolve/selector_scopes.hpp"

namespace deskhand {

struct BestMatches {
  /// These are equally good, and are in the order of their scopes.
  std::vector<Match> matches;
  /// The only closest match comes after a match with a similar name.
  bool follows_looser_match = false;
};

BestMatches best_matches(const SelectorScopes& scopes, const TargetQuery& query, Purpose purpose);

}  // namespace deskhand
