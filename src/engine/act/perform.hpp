// The ways in which an action can be sent, and the refusals where none will do.
#pragma once

#include <string_view>

#include "engine/act/route.hpp"
#include "base/error.hpp"

namespace deskhand {

bool is_headed(const Session& session);

Sent perform(Session& session, const Located& target, Operation operation, Via via,
             std::string_view value = {});

/// `what` is a past participle, such as "clicked".
Error only_by_real_input(const Located& target, std::string_view what);
Error wrong_verb(const Located& target, std::string_view what);

}  // namespace deskhand
