// Chooses the nodes that a view shows, and turns each into an element.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/hash.hpp"
#include "model/element.hpp"
#include "view/naming.hpp"

namespace deskhand {

struct ViewOptions {
  /// Every named node, not only controls and the text that explains them.
  bool all = false;
  bool offscreen = false;
  /// Shown first, unless it is the window.
  NodeIndex root = 0;
};

struct Entry {
  NodeIndex node = no_node;
  /// How many of the node's ancestors the view shows.
  std::size_t depth = 0;
  /// How many entries right after this one a budget left out.
  std::size_t folded = 0;
};

std::vector<Entry> choose_entries(const NamedTree& named, const ViewOptions& options);

/// Every node under `root`, down to `depth` levels below it.
std::vector<Entry> every_entry(const Tree& tree, NodeIndex root, std::optional<std::size_t> depth);

/// Without refs. The value is a preview, or withheld.
Element element_of(const NamedTree& named, const Entry& entry);

/// The same for two views whose lines would be the same, focus aside.
Digest digest_of(const NamedTree& named, const std::vector<Entry>& entries);

}  // namespace deskhand
