#include "view/notifications.hpp"

#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// Windows' shell has no role for these. Its ids are the same in every language.
bool is_notice(const Tree& tree, NodeIndex index) {
  const Node& node = tree[index];
  if (node.traits.has(Trait::Notification) || node.id.ends_with("ToastView")) return true;
  const NodeIndex list =
      node.role == Role::ListItem ? tree.enclosing(index, {Role::List}) : no_node;
  return list != no_node && tree[list].id == "MainListView";
}

void add_button(TreeNotification& notice, const NamedTree& named, NodeIndex button) {
  const std::string& id = named.tree[button].id;
  if (id == "DismissButton" || (id.empty() && fold_case(named.names[button]) == "close")) {
    notice.close_button = button;
  } else if (id != "SettingsButton" && id != "ExpandButton" && !named.names[button].empty()) {
    notice.buttons.push_back(button);
  }
}

TreeNotification read_notice(const NamedTree& named, NodeIndex root) {
  const Tree& tree = named.tree;
  TreeNotification notice{.node = root};
  std::vector<std::string> texts;
  for (NodeIndex index = root + 1; index < tree.subtree_end(root); ++index) {
    const Node& node = tree[index];
    if (node.role == Role::Button) {
      add_button(notice, named, index);
      index = tree.subtree_end(index) - 1;
    } else if (node.role != Role::Text || named.names[index].empty()) {
      continue;
    } else if (node.id == "SenderName") {
      notice.app = named.names[index];
    } else if (node.id == "Title" || node.id == "TitleText") {
      notice.title = named.names[index];
    } else {
      texts.push_back(named.names[index]);
    }
  }
  if (notice.title.empty() && !texts.empty()) {
    notice.title = texts.front();
    texts.erase(texts.begin());
  }
  if (notice.title.empty()) notice.title = named.names[root];
  notice.body = join(texts, "\n");
  // The notification centre gathers each program's under its name.
  const NodeIndex group =
      tree[root].role == Role::ListItem ? tree.enclosing(root, {Role::Group}) : no_node;
  if (notice.app.empty() && group != no_node) notice.app = named.names[group];
  return notice;
}

}  // namespace

std::vector<TreeNotification> find_tree_notifications(const NamedTree& named) {
  std::vector<TreeNotification> notices;
  for (NodeIndex index = 0; index < named.tree.size(); ++index) {
    if (!is_notice(named.tree, index) || named.tree[index].traits.has(Trait::Hidden)) continue;
    notices.push_back(read_notice(named, index));
    index = named.tree.subtree_end(index) - 1;
  }
  return notices;
}

}  // namespace deskhand
