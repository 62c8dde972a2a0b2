// Reads the complete text of one control, where a snapshot holds only a shortened value.
#pragma once

#include <optional>
#include <string>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Returns the control's complete value. Returns nothing for a control without a value, and for a
/// password field.
std::optional<std::string> whole_value(Session& session, const ResolvedTarget& target);

/// Returns the control's value if it has one. Otherwise returns the text of its descendants, one
/// line for each descendant or row, or else its name. Returns nothing for a password field.
std::optional<std::string> whole_text(Session& session, const ResolvedTarget& target);

}  // namespace deskhand
