// Finds nodes in a tree. A selector matches whole names, and the search of `find` also matches
// parts.
#pragma once

#include <string>
#include <vector>

#include "model/cells.hpp"
#include "model/target.hpp"
#include "view/naming.hpp"

namespace deskhand {

struct Hit {
  NodeIndex node = no_node;
  /// A lower rank is better.
  int rank = 0;
};

/// Returns all matching nodes below `scope`, in reading order. A rank is a `WantedName::distance`.
/// If the label of a control matches, the result holds the control in place of the label.
std::vector<Hit> selector_hits(const NamedTree& named, const Selector& selector, NodeIndex scope);

/// Returns the nodes of `selector_hits` whose names are as close as that of the closest control.
std::vector<NodeIndex> match_selector(const NamedTree& named, const Selector& selector,
                                      NodeIndex scope = 0);

/// Returns the controls below `scope` that the caller may have meant by `selector`, the most likely
/// first.
std::vector<NodeIndex> near_misses(const NamedTree& named, const Selector& selector,
                                   NodeIndex scope = 0);

struct Search {
  /// A part of a name, an id or a value. An empty text matches every node that is a control or has
  /// a name.
  std::string text;
  /// An empty set accepts every role.
  Roles roles;
  /// Only controls match (see `is_control`).
  bool actionable = false;
  /// The text must be a whole name, id or value.
  bool exact = false;
  StateTest states;
};

/// Returns the hits by rank. Controls rank before text, usable nodes before disabled or offscreen
/// nodes, and whole names before parts of names. Hits of equal rank are in reading order.
std::vector<Hit> search_nodes(const NamedTree& named, const Search& search);

/// Returns whether a node with one of these roles can lie in a row. An empty set means every role.
bool may_be_in_row(Roles roles);

/// Returns the cell that `selector` names, or nothing if the selector is of another kind.
std::optional<CellRange> place_of(const Selector& selector);

/// Returns whether `text` matches `search.text`. An empty `text` never matches.
bool text_matches(std::string_view text, const Search& search);

}  // namespace deskhand
