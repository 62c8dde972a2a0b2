#include "view/notifications.hpp"

#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// The Windows shell has no role for notifications, but its ids are the same in every language.
bool is_notification(const Tree& tree, NodeIndex index) {
  const Node& node = tree[index];
  if (node.traits.has(Trait::Notification) || node.id.ends_with("ToastView")) return true;
  const NodeIndex list =
      node.role == Role::ListItem ? tree.enclosing(index, {Role::List}) : no_node;
  return list != no_node && tree[list].id == "MainListView";
}

void add_button(TreeNotification& notification, const NamedTree& named, NodeIndex button) {
  const std::string& id = named.tree[button].id;
  if (id == "DismissButton" || (id.empty() && fold_case(named.names[button]) == "close")) {
    notification.close_button = button;
  } else if (id != "SettingsButton" && id != "ExpandButton" && !named.names[button].empty()) {
    notification.buttons.push_back(button);
  }
}

TreeNotification read_notification(const NamedTree& named, NodeIndex root) {
  const Tree& tree = named.tree;
  TreeNotification notification{.node = root};
  std::vector<std::string> texts;
  for (NodeIndex index = root + 1; index < tree.subtree_end(root); ++index) {
    const Node& node = tree[index];
    if (node.role == Role::Button) {
      add_button(notification, named, index);
      index = tree.subtree_end(index) - 1;
    } else if (node.role != Role::Text || named.names[index].empty()) {
      continue;
    } else if (node.id == "SenderName") {
      notification.app = named.names[index];
    } else if (node.id == "Title" || node.id == "TitleText") {
      notification.title = named.names[index];
    } else {
      texts.push_back(named.names[index]);
    }
  }
  if (notification.title.empty() && !texts.empty()) {
    notification.title = texts.front();
    texts.erase(texts.begin());
  }
  if (notification.title.empty()) notification.title = named.names[root];
  notification.body = join(texts, "\n");
  // The notification centre groups the notifications of each program under the program's name.
  const NodeIndex group =
      tree[root].role == Role::ListItem ? tree.enclosing(root, {Role::Group}) : no_node;
  if (notification.app.empty() && group != no_node) notification.app = named.names[group];
  return notification;
}

}  // namespace

std::vector<TreeNotification> find_tree_notifications(const NamedTree& named) {
  std::vector<TreeNotification> notifications;
  for (NodeIndex index = 0; index < named.tree.size(); ++index) {
    if (!is_notification(named.tree, index) || named.tree[index].traits.has(Trait::Hidden))
      continue;
    notifications.push_back(read_notification(named, index));
    index = named.tree.subtree_end(index) - 1;
  }
  return notifications;
}

}  // namespace deskhand
