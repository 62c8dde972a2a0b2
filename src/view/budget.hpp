// Chooses which of a view's entries a budget holds.
#pragma once

#include <vector>

#include "view/prune.hpp"

namespace deskhand {

/// Shortens the longest runs of like entries first, and only then drops from the end. The focused
/// control and a dialog inside the window go last of all.
std::vector<Entry> fit_entries(const NamedTree& named, const std::vector<Entry>& entries,
                               std::size_t budget, bool with_bounds);

}  // namespace deskhand
