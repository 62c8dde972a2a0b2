// Finds nodes in a tree. A selector matches whole names, and the search of `find` also matches
// parts.
#pragma once

#include <string>
#include <vector>

#include "model/cells.hpp"
#include "model/target.hpp"
#include "view/naming.hpp"

namespace deskhand {

/// How loosely two names are compared. `Full` also takes "ß" for "ss", and a composed accent for a
/// decomposed accent. Among several such matches, a name that differs only in case is preferred.
enum class Folding : std::uint8_t { CaseOnly, Full };

/// Returns the matching nodes below `scope`, in reading order. If the label of a control matches,
/// the result holds the control in place of the label.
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

struct Hit {
  NodeIndex node = no_node;
  /// A lower rank is better. Controls rank before text, usable nodes before disabled or offscreen
  /// nodes, and whole names before parts of names.
  int rank = 0;
};

/// Returns the hits by rank. Hits of equal rank are in reading order.
std::vector<Hit> search_nodes(const NamedTree& named, const Search& search);

/// Returns the cell that `selector` names, or nothing if the selector is of another kind.
std::optional<CellRange> place_of(const Selector& selector);

/// Compares two names in the way that a selector compares a button's name. Case, access keys and a
/// final ellipsis or colon are ignored.
bool is_whole_name(std::string_view name, std::string_view wanted, Folding folding);
/// Returns whether `text` matches `search.text`. An empty `text` never matches.
bool text_matches(std::string_view text, const Search& search);

}  // namespace deskhand
