// Chooses the nodes that a view shows, and turns each chosen node into an element.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/hash.hpp"
#include "model/element.hpp"
#include "view/naming.hpp"

namespace deskhand {

struct ViewOptions {
  /// The view shows every node that has a name or an id, and not only controls and their text.
  bool all = false;
  /// The view also shows nodes that are scrolled out of view.
  bool offscreen = false;
  /// The view covers this node's subtree. The node itself is the first line, unless it is the
  /// window.
  NodeIndex root = 0;
};

/// A node that a view shows.
struct Entry {
  NodeIndex node = no_node;
  /// The number of the node's ancestors that the view shows.
  std::size_t depth = 0;
  /// The number of entries directly after this entry that were left out to fit the budget.
  std::size_t folded = 0;
};

std::vector<Entry> choose_entries(const NamedTree& named, const ViewOptions& options);

/// Returns `root` and all its descendants, down to `depth` levels below `root` if a depth is given.
std::vector<Entry> every_entry(const Tree& tree, NodeIndex root, std::optional<std::size_t> depth);

/// Makes the element for an entry, without refs. The element's value is a preview, or is withheld.
Element element_of(const NamedTree& named, const Entry& entry);

/// Returns a digest of what the entries' lines show, except the focus.
Digest digest_of(const NamedTree& named, const std::vector<Entry>& entries);

}  // namespace deskhand
