// Judges an action by what was read afterwards, never by the program's word that it worked.
#pragma once

#include "engine/act/action.hpp"
#include "engine/act/outcome/settle.hpp"
#include "engine/act/sent_action.hpp"

namespace deskhand {

/// Returns whether the action has had its whole effect, so that there is no more to wait for.
bool is_complete(const ResolvedTarget& target, const SentAction& sent, const SettledState& after);

/// Names the action's effect. It reads back the value or state that was set, and throws `failed` if
/// the program did not take it. The controls in a row that the action edited keep their refs.
Effect judge(Session& session, const ActionRequest& request, const ResolvedTarget& target,
             const SentAction& sent, const SettledState& after);

/// Returns whether the target shows no sign of the state or the value that was asked for.
bool seems_ignored(const ResolvedTarget& target, const SentAction& sent, const SettledState& after);

}  // namespace deskhand
