#include "view/states.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace deskhand {
namespace {

/// Ranks a node's claim to the focus. Toolkits also give that state to the current row of a list
/// that lacks the focus, to the tool that was pressed last, and to a button that passes its focus
/// on to a field.
auto claim_to_focus(const Tree& tree, NodeIndex index) {
  const Node& node = tree[index];
  const bool is_shown = !node.states.has(State::Offscreen);
  const NodeIndex list = tree.enclosing(index, collection_roles);
  const bool is_field = field_roles.has(node.role) || node.role == Role::Document;
  const bool is_current_row_only =
      !is_field && list != no_node && !tree[list].states.has(State::Focused);
  const bool is_tool =
      !is_field && tree.enclosing(index, {Role::ToolBar, Role::StatusBar}) != no_node;
  // A password field ranks high, because the keys that it receives must be withheld from traces.
  return std::tuple(is_shown && node.role == Role::MenuItem, node.states.has(State::Password),
                    is_field, !is_tool, is_control(node) || list != no_node, !is_current_row_only,
                    is_shown);
}

void keep_one_focus(Tree& tree) {
  std::vector<NodeIndex> innermost;
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    if (!tree[index].states.has(State::Focused)) continue;
    if (!innermost.empty() && tree.is_within(index, innermost.back())) innermost.pop_back();
    innermost.push_back(index);
  }
  if (innermost.size() < 2) return;
  const NodeIndex focus =
      std::ranges::max(innermost, {}, [&](NodeIndex index) { return claim_to_focus(tree, index); });
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    if (tree[index].states.has(State::Focused) && !tree.is_within(focus, index))
      tree.nodes[index].states.set(State::Focused, false);
  }
}

}  // namespace

Tree with_consistent_states(Tree tree) {
  for (Node& node : tree.nodes) {
    if (node.states.has(State::Expanded)) node.states.set(State::Collapsed, false);
    if (node.states.has(State::Mixed)) node.states.set(State::Checked, false);
  }
  keep_one_focus(tree);
  return tree;
}

bool has_focus_inside(const Tree& tree, NodeIndex container) {
  const NodeIndex end = tree.subtree_end(container);
  for (NodeIndex index = container + 1; index < end; ++index) {
    const Node& node = tree[index];
    if (node.states.has(State::Focused) && !node.states.has(State::Offscreen) && is_control(node))
      return true;
  }
  return false;
}

}  // namespace deskhand
