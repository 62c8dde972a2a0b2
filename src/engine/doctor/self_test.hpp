// Proves the whole loop on this desktop, on a small window that is opened for it.
#pragma once

#include <vector>

#include "engine/session.hpp"

namespace deskhand {

/// One check for each step. No title or text of another window is in them.
std::vector<Check> run_self_test(Session& session);

}  // namespace deskhand
