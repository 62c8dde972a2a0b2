// The code that the C API and the TinyBus module share. Both run deskhand inside another program.
#pragma once

#include "frontends/server_state.hpp"

namespace deskhand {

/// Returns this process's context, changed by the keys `desktop`, `folder` and `environment` of
/// `options`. Throws `bad_argument` if a value has the wrong type.
Context embedded_context(const Json& options);

}  // namespace deskhand
