// The environment that a launched program gets. An MCP client passes only a few variables to its
// server, and many programs need more. For example, WPF crashes at its start without `windir`.
#pragma once

#include "model/context.hpp"

namespace deskhand::win {

/// Parses a block of "NAME=VALUE" texts that ends with an empty text. The names become capitals.
Environment parse_environment_block(const wchar_t* block);

/// Returns the variables that the user gets at logon, with the caller's variables laid over them.
/// Secrets, and the variables that the caller has unset, are left out.
Environment launch_environment(const Context& caller);

}  // namespace deskhand::win
