// Finds nodes: by a selector, which takes whole names, and by `find`, which takes parts.
#pragma once

#include <string>
#include <vector>

#include "model/cells.hpp"
#include "model/target.hpp"
#include "view/naming.hpp"

namespace deskhand {

/// The matches below `scope`, in reading order. A label that names a control stands for it.
std::vector<NodeIndex> match_selector(const NamedTree& named, const Selector& selector,
                                      NodeIndex scope = 0);

/// Controls below `scope` that `selector` may have been meant for, likeliest first.
std::vector<NodeIndex> near_misses(const NamedTree& named, const Selector& selector,
                                   NodeIndex scope = 0);

struct Search {
  /// Part of a name, an id or a value. Empty matches every node that is a control or has a name.
  std::string text;
  /// Empty for any role.
  Roles roles;
  bool actionable = false;
  /// The text is a whole name, id or value.
  bool exact = false;
  StateTest states;
};

struct Hit {
  NodeIndex node = no_node;
  /// Lower is better: controls before text, usable before not, whole names before parts.
  int rank = 0;
};

/// Best first, and in reading order among equals.
std::vector<Hit> search_nodes(const NamedTree& named, const Search& search);

/// The cell that `selector` names, if it names one.
std::optional<CellRange> place_of(const Selector& selector);

/// As a selector compares a button's name.
bool is_whole_name(std::string_view name, std::string_view wanted);
bool text_matches(std::string_view text, const Search& search);

}  // namespace deskhand
