// Finds the notifications in the tree of a window in which the desktop's shell shows notifications.
#pragma once

#include <string>
#include <vector>

#include "view/naming.hpp"

namespace deskhand {

struct TreeNotification {
  NodeIndex node = no_node;
  /// The name of the sending program. It is empty if the shell does not show the name separately.
  std::string app;
  std::string title;
  std::string body;
  /// The buttons that the sender added, without the shell's own buttons.
  std::vector<NodeIndex> buttons;
  NodeIndex close_button = no_node;
};

std::vector<TreeNotification> find_tree_notifications(const NamedTree& named);

}  // namespace deskhand
