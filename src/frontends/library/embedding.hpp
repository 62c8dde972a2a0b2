// The code that the C API, the TinyBus module and `serve` share. All run commands for another
// program.
#pragma once

#include "frontends/server_state.hpp"

namespace deskhand {

/// Returns this process's context, changed by the keys `desktop`, `folder` and `environment` of
/// `options`. Throws `bad_argument` if a value has the wrong type.
Context embedded_context(const Json& options);

/// Checks a call that names its command and has its parameters as JSON. Throws `bad_argument`.
Call prepare_library_call(const Table& table, const std::string& name, const Json& parameters);

/// Runs the call, unless it has already been cancelled.
Result run_library_call(ServerState& state, const Call& call, const Table& table, Context context,
                        Report report);

}  // namespace deskhand
