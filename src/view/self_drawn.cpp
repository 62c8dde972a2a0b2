#include "view/self_drawn.hpp"

#include "model/trait.hpp"

namespace deskhand {
namespace {

/// A smaller area is a ruler, a swatch or a decoration.
bool is_large_area(const Node& node) {
  constexpr int min_side = 96;
  return node.bounds && node.bounds->width >= min_side && node.bounds->height >= min_side;
}

bool may_draw(const Node& node) {
  return node.role == Role::Custom || node.traits.has(Trait::FocusablePane);
}

}  // namespace

bool is_self_drawn_area(const NamedTree& named, NodeIndex index) {
  const Tree& tree = named.tree;
  if (!may_draw(tree[index]) || (named.names[index].empty() && !is_large_area(tree[index])))
    return false;
  const NodeIndex end = tree.subtree_end(index);
  for (NodeIndex inner = index; inner < end; ++inner) {
    const Node& node = tree[inner];
    if (node.unread > 0 || node.traits.has(Trait::HasOffscreenChild)) return false;
    const bool is_blank = node.role == Role::Pane && named.names[inner].empty() && !may_draw(node);
    if (inner != index && !is_blank && node.role != Role::ScrollBar) return false;
  }
  return true;
}

bool may_hide_items(const NamedTree& named, NodeIndex index) {
  const Node& node = named.tree[index];
  // An empty area in a document is a shape, such as the background of a slide.
  return node.role != Role::Custom && is_large_area(node) && is_self_drawn_area(named, index) &&
         named.tree.enclosing(index, {Role::Document}) == no_node;
}

}  // namespace deskhand
