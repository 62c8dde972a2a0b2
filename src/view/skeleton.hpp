// Makes the skeleton of a view: a few large regions, each of which summarises its content in one
// line.
#pragma once

#include <string>
#include <vector>

#include "view/prune.hpp"

namespace deskhand {

struct Region {
  Entry entry;
  /// The number of the view's entries that the region summarises.
  std::size_t inside = 0;
  /// The first few names of the summarised entries.
  std::vector<std::string> sample;
};

/// Returns the regions of `entries`, which must be the whole view of `root`. The focused control is
/// listed below its region.
std::vector<Region> outline(const NamedTree& named, const std::vector<Entry>& entries,
                            NodeIndex root);

}  // namespace deskhand
