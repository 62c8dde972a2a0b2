// Enforces the owner's policy on the desktop. The guard is a wrapper around the platform that shows
// only the allowed programs, masks secrets, and refuses what the policy forbids. Every command
// reaches the desktop through the guard.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/platform.hpp"

namespace deskhand {

/// Wraps the platform in the guard. Returns `platform` unchanged if there is neither a policy nor a
/// secret.
std::unique_ptr<Platform> guarded(std::unique_ptr<Platform> platform, const Context& context);

}  // namespace deskhand
