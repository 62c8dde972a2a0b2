// Makes sure that a control still has its identity at the moment when an action is sent to it.
#pragma once

#include <optional>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Reads what is on screen, and returns the same control in the new snapshot. Returns nothing if
/// the control is gone, or if its identity is not the same as in `earlier`.
std::optional<ResolvedTarget> find_unchanged(Session& session, const ResolvedTarget& earlier);

enum class Witnesses : std::uint8_t { All, WithoutCounters };

/// Returns the few nodes that the backend reads once more directly before it sends an action. See
/// `Accessibility::perform`.
std::vector<NativeId> witnesses_of(const ResolvedTarget& target, Witnesses which);

}  // namespace deskhand
