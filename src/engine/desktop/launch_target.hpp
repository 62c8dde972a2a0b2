// Finds out what the name that is given to `launch` means: a program, an installed application, a
// document or a URI.
#pragma once

#include <string_view>

#include "engine/session.hpp"

namespace deskhand {

/// Returns whether the text begins with a URI's scheme. A drive letter is no scheme.
bool is_uri(std::string_view text);

/// Returns the request with its `opening` set, if its `program` names something other than a
/// program. Throws `ambiguous` if several applications have that name, and `not_found` with the
/// near misses if the name is only a part of their names.
LaunchRequest resolve_launch_target(Session& session, LaunchRequest request);

}  // namespace deskhand
