// Checks that a field holds the value that an action set.
#pragma once

#include <string>

#include "engine/act/action.hpp"

namespace deskhand {

/// Returns the node's whole value, even if the node keeps only a part of it.
std::string held_value(Session& session, const Window& window, const Node& node);

/// Returns a clause such as `e3 "Name" holds "Ann"`. A possible password is only counted.
std::string describe_held(const ResolvedTarget& target, const Node& now, const std::string& held);

/// Returns whether the two texts mean the same value in this kind of field.
bool is_same_value(const Node& node, std::string held, std::string wanted);

/// Returns whether the field holds what was set. A value that the program reworded gets a note.
/// Throws `failed` if the program did not take the value, or has taken it back.
bool read_back(Session& session, const ResolvedTarget& target, const Node& now,
               const std::string& wanted, Effect effect);

/// A password cannot be read back, but most toolkits tell its length.
bool is_password_cut(const Node& now, const SentAction& sent);
/// Throws `failed` if the password is cut.
void require_whole_password(const ResolvedTarget& target, const Node& now, const SentAction& sent);

}  // namespace deskhand
