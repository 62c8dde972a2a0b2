// Fingerprints, which identify a control by what a person sees and not by its native id.
#pragma once

#include <vector>

#include "base/hash.hpp"
#include "model/window.hpp"
#include "view/naming.hpp"

namespace deskhand {

/// Stored refs contain these digests. If the input of a digest changes, those refs become stale.
struct Fingerprint {
  /// A digest of the content of the control's row, or 0 outside a row. It is needed because
  /// toolkits reuse a row's controls for other records.
  Digest row = 0;
  /// A digest of the control's dialog and the dialog's question, or 0 outside a dialog. It is
  /// needed because programs reuse a dialog for other questions.
  Digest dialog = 0;
  /// A digest of the window's title and of the control's role, name, id, named ancestors,
  /// neighbouring labels and row. The control's position is never included.
  Digest description = 0;
  /// No other node in the tree has the same description, and the description holds more than a
  /// role. For a field or a collection, the role is enough.
  bool unique = false;

  bool operator==(const Fingerprint&) const = default;
};

/// Returns one fingerprint for each node of the tree.
std::vector<Fingerprint> fingerprint_nodes(const NamedTree& named, const Window& window);

}  // namespace deskhand
