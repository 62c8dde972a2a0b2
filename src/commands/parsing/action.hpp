// Reads from a call's arguments which action is wanted.
#pragma once

#include "commands/table/parameter.hpp"
#include "engine/act/request.hpp"

namespace deskhand {

/// Returns the choices of the parameter `direction`.
std::vector<std::string> direction_names();

action::Any action_in(Verb verb, const Arguments& arguments);

}  // namespace deskhand
