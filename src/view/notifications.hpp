// Finds the notifications in the tree of a window that the shell shows them in.
#pragma once

#include <string>
#include <vector>

#include "view/naming.hpp"

namespace deskhand {

struct TreeNotification {
  NodeIndex node = no_node;
  /// Empty where the shell does not show it apart from the rest.
  std::string app;
  std::string title;
  std::string body;
  /// Those that the sender added.
  std::vector<NodeIndex> buttons;
  NodeIndex close_button = no_node;
};

std::vector<TreeNotification> find_tree_notifications(const NamedTree& named);

}  // namespace deskhand
