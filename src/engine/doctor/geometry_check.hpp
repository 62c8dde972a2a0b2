// Proves that the pointer lands where points say, on each monitor.
#pragma once

#include <vector>

#include "engine/session.hpp"

namespace deskhand {

/// Moves the pointer, presses nothing, and puts it back.
std::vector<Check> check_geometry(Session& session);

}  // namespace deskhand
