// Chooses the entries of a view that fit in a budget of bytes.
#pragma once

#include <vector>

#include "view/prune.hpp"

namespace deskhand {

/// Returns the entries that fit. First shortens the longest runs of similar entries, and only then
/// drops entries from the end. A dialog inside the window is dropped after all ordinary entries,
/// and the focused control is dropped last.
std::vector<Entry> fit_entries(const NamedTree& named, const std::vector<Entry>& entries,
                               std::size_t budget, bool with_bounds);

}  // namespace deskhand
