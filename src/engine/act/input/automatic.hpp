// Decides whether real input stands in for accessibility without the caller asking for it.
#pragma once

#include <functional>

#include "engine/session.hpp"

namespace deskhand {

/// Returns whether real input disturbs nobody: the desktop is private, or DESKHAND_REAL_INPUT is
/// `auto`. It is false under --headless. Throws `bad_argument` if the variable has a bad value.
bool is_real_input_automatic(Session& session);

/// Runs `attempt`. If accessibility refused it before anything was sent, and real input is
/// automatic, runs `attempt` once more as under --headed. `attempt` must take its own locks.
void with_automatic_real_input(Session& session, const std::function<void()>& attempt);

}  // namespace deskhand
