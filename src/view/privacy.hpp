// Decides whether entered text may be a password.
#pragma once

#include <cstdint>
#include <vector>

#include "model/key.hpp"
#include "model/node.hpp"

namespace deskhand {

/// What is known about the field that receives the text.
enum class Privacy : std::uint8_t { Unknown, Plain, Password };

/// Returns whether a chord types a character, and is not a shortcut.
bool is_character(const Chord& chord);

/// Returns whether the tree has a password field, or a field that may be one.
bool has_masked_field(const Tree& tree);

/// Returns the strictest privacy of all the fields that the input may reach. The input starts at
/// `field`, or at the focused control if `field` is `no_node`. Keys such as Tab can move it
/// further.
Privacy privacy_of(const Tree& tree, NodeIndex field, const std::vector<Chord>& keys);

}  // namespace deskhand
