// The fingerprints of version 1 of the ref store. A ref from that version is compared with these
// fingerprints until it is printed again, so their digests must not change.
#pragma once

#include <vector>

#include "view/identity/fingerprint.hpp"

namespace deskhand {

/// Sets `record`, `dialog`, `description` and `unique`. The digest of a dialog includes its
/// question.
std::vector<Fingerprint> fingerprint_nodes_v1(const NamedTree& named, const Window& window);

}  // namespace deskhand
