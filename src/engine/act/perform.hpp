// The ways in which an action can be sent, and the refusals where none will do.
#pragma once

#include <string_view>

#include "base/error.hpp"
#include "engine/act/route.hpp"

namespace deskhand {

bool is_headed(const Session& session);

SentAction perform(Session& session, const ResolvedTarget& target, Operation operation, Via via,
                   std::string_view value = {});

/// `what` is a past participle, such as "clicked".
Error only_by_real_input(const ResolvedTarget& target, std::string_view what);
Error wrong_verb(const ResolvedTarget& target, std::string_view what);

}  // namespace deskhand
