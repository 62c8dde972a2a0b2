// Works the system's own calculator, editor and file manager. The test changes only files in a
// scratch folder, closes only what it has opened, and ends no process.
#pragma once

#include <vector>

#include "engine/session.hpp"

namespace deskhand {

/// Returns one check for each step.
std::vector<Check> run_full_self_test(Session& session);

}  // namespace deskhand
