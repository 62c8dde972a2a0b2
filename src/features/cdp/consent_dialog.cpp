#include "features/cdp/consent_dialog.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace deskhand {
namespace {

/// Returns the texts and controls under `root`, without their own descendants.
std::vector<NodeIndex> dialog_parts(const NamedTree& named, NodeIndex root) {
  const Tree& tree = named.tree;
  std::vector<NodeIndex> parts;
  for (NodeIndex node = root + 1; node < tree.subtree_end(root);) {
    const bool is_part = is_control(tree[node])
                             ? tree[node].role != Role::ScrollBar && tree[node].role != Role::Pane
                             : tree[node].role == Role::Text && !named.names[node].empty();
    if (is_part) parts.push_back(node);
    node = is_part ? tree.subtree_end(node) : node + 1;
  }
  return parts;
}

}  // namespace

std::vector<ConsentDialog> consent_dialogs(const NamedTree& named) {
  constexpr std::array shape{Role::Text,   Role::Text,   Role::Text,
                             Role::Button, Role::Button, Role::Button};
  const Tree& tree = named.tree;
  std::vector<ConsentDialog> dialogs;
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    const std::vector<NodeIndex>& row = tree[node].children;
    const auto is_button = [&](NodeIndex child) { return tree[child].role == Role::Button; };
    if (std::ranges::count_if(row, is_button) != 3 ||
        tree.enclosing(node, {Role::Document}) != no_node)
      continue;
    NodeIndex root = node;
    while (root != 0 && dialog_parts(named, root).size() < shape.size()) root = tree[root].parent;
    const std::vector<NodeIndex> parts = dialog_parts(named, root);
    if (!std::ranges::equal(parts, shape, {}, [&](NodeIndex part) { return tree[part].role; }))
      continue;
    ConsentDialog& dialog = dialogs.emplace_back(ConsentDialog{{parts[4], parts[5]}});
    for (const NodeIndex part : parts) dialog.words += quote(named.names[part]);
  }
  return dialogs;
}

}  // namespace deskhand
