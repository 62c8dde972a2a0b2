// An outline of a view: its few large parts, each standing for what is in it.
#pragma once

#include <string>
#include <vector>

#include "view/prune.hpp"

namespace deskhand {

struct Region {
  Entry entry;
  /// How many of the view's entries it stands for, and the first of their names.
  std::size_t inside = 0;
  std::vector<std::string> sample;
};

/// `entries` is the whole view of `root`. The focused control is listed below its region.
std::vector<Region> outline(const NamedTree& named, const std::vector<Entry>& entries,
                            NodeIndex root);

}  // namespace deskhand
