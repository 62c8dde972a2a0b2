// The one place where the owner's policy is enforced: a platform that shows only what is allowed,
// masks secrets, and refuses the rest. Every command reaches the desktop through it.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/platform.hpp"

namespace deskhand {

/// `platform` itself where there is neither a policy nor a secret.
std::unique_ptr<Platform> guarded(std::unique_ptr<Platform> platform, const Context& context);

}  // namespace deskhand
