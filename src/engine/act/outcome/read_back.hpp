// Checks that a field holds the value that an action set.
#pragma once

#include <string>

#include "engine/act/action.hpp"

namespace deskhand {

/// Returns whether the two texts mean the same value in this kind of field.
bool is_same_value(const Node& node, std::string held, std::string wanted);

/// Returns whether the field holds what was set. A value that the program reworded gets a note.
bool read_back(Session& session, const ResolvedTarget& target, const Node& now,
               const std::string& wanted, Effect effect);

}  // namespace deskhand
