// The whole text of one control.
#pragma once

#include <optional>
#include <string>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Nothing for a control that has no value, and for a password.
std::optional<std::string> whole_value(Session& session, const ResolvedTarget& target);

/// Its value; else the text inside it, a line for each part; else its name. Nothing for a password.
std::optional<std::string> whole_text(Session& session, const ResolvedTarget& target);

}  // namespace deskhand
