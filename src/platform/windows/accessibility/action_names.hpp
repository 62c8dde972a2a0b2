// The names of native actions, which all readers share.
#pragma once

#include "platform/accessibility.hpp"

namespace deskhand::win {

inline constexpr std::string_view increment_action = "increment";
inline constexpr std::string_view decrement_action = "decrement";
inline constexpr std::string_view show_menu_action = "show-menu";

/// A native action that an operation of the seam carries out.
struct StandardAction {
  std::string name;
  Operation operation = Operation::Invoke;
};

/// Returns the standard actions that the node offers in its present state.
std::vector<StandardAction> standard_actions_of(const Node& node);

/// Returns the name for a program's own words: "Double Click" and "doubleClick" both give
/// "double-click".
std::string action_name_of(std::string_view words);

}  // namespace deskhand::win
