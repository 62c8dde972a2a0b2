// What tells a control from every other, beyond its locator.
#pragma once

#include <vector>

#include "base/hash.hpp"
#include "model/window.hpp"
#include "view/naming.hpp"

namespace deskhand {

/// Stored refs hold these digests: a change to what goes into one makes those refs stale.
struct Fingerprint {
  /// The content of the row that the control is in, or 0. Toolkits recycle rows.
  Digest row = 0;
  /// Which dialog the control is in and what that asks, or 0. Programs reuse dialogs.
  Digest dialog = 0;
  /// Title, role, name, id, named ancestors, neighbouring labels and row. Never a position.
  Digest description = 0;
  /// No other node of the tree has this description, and it says more than a role.
  bool unique = false;

  bool operator==(const Fingerprint&) const = default;
};

/// One for each node.
std::vector<Fingerprint> fingerprint_nodes(const NamedTree& named, const Window& window);

}  // namespace deskhand
