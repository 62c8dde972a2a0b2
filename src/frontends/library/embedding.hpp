// deskhand inside another program: what the C API and the TinyBus module share.
#pragma once

#include "frontends/server_state.hpp"

namespace deskhand {

/// This process's context, changed by the keys `desktop`, `folder` and `environment` of `options`.
/// Throws `bad_argument` for a wrong type.
Context embedded_context(const Json& options);

}  // namespace deskhand
