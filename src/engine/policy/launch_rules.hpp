// Decides which programs and applications the policy lets the caller start.
#pragma once

#include "model/policy.hpp"
#include "os/process.hpp"

namespace deskhand {

/// Returns whether the allowlist has the application's program. If the system does not tell the
/// program, the allowlist must have the application's id.
bool allows_app(const Policy& policy, const App& app);

/// Throws `policy_denied` unless the policy lets the caller start this request.
void require_launchable(const Policy& policy, const LaunchRequest& request);

}  // namespace deskhand
