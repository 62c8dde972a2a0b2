// Sends one request through accessibility, and words the refusals where no route exists.
#pragma once

#include <span>
#include <string_view>

#include "base/error.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Returns whether the caller asked for real input in every action (--headed).
bool is_headed(const Session& session);

DeliveryTiming perform(Session& session, const ResolvedTarget& target, Operation operation,
                       std::string_view value = {}, std::span<const NativeId> witnesses = {});

// In both refusals, `what` is a past participle such as "clicked".

/// The control takes this action only from the real pointer or keyboard.
Error only_by_real_input(const ResolvedTarget& target, std::string_view what);
/// The control does not take this action at all.
Error wrong_verb(const ResolvedTarget& target, std::string_view what);

}  // namespace deskhand
