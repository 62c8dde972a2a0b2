// Tests launching, reading and acting on this desktop, using a small window that the test opens.
#pragma once

#include <vector>

#include "engine/session.hpp"

namespace deskhand {

/// Returns one check for each step. The checks contain no title or text of any other window.
std::vector<Check> run_self_test(Session& session);

}  // namespace deskhand
