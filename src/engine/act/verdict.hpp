// Judges an action by what was read afterwards, never by the program's word that it worked.
#pragma once

#include "engine/act/route.hpp"
#include "engine/act/settle.hpp"

namespace deskhand {

/// Whether there is no more to wait for.
bool is_complete(const ResolvedTarget& target, const SentAction& sent, const SettledState& after);

/// Reads back what was set, and throws `failed` if it did not take. An edited row keeps its refs.
Effect judge(Session& session, const ResolvedTarget& target, const SentAction& sent,
             const SettledState& after);

/// Whether the state or the value that was asked for has left no trace on the target.
bool seems_ignored(const ResolvedTarget& target, const SentAction& sent, const SettledState& after);

}  // namespace deskhand
