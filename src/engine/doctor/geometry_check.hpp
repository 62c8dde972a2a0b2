// Checks that the pointer lands on the requested pixel on each monitor, and that the screen can be
// captured.
#pragma once

#include <vector>

#include "engine/session.hpp"

namespace deskhand {

/// Moves the pointer without pressing any button, and then moves it back.
std::vector<Check> check_geometry(Session& session);

}  // namespace deskhand
