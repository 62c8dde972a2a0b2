// Whether text that is entered may be a password.
#pragma once

#include <cstdint>
#include <vector>

#include "model/key.hpp"
#include "model/node.hpp"

namespace deskhand {

/// What a field that is typed into is known to be.
enum class Privacy : std::uint8_t { Unknown, Plain, Password };

/// Whether it writes, and is no shortcut.
bool is_character(const Chord& chord);

/// A password's, or one that may be.
bool has_masked_field(const Tree& tree);

/// Of all that a text or these keys may reach. With no `field`, they go to what has the focus.
Privacy privacy_of(const Tree& tree, NodeIndex field, const std::vector<Chord>& keys);

}  // namespace deskhand
