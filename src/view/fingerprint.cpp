#include "view/fingerprint.hpp"

#include <algorithm>
#include <unordered_map>

#include "model/trait.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

Digest row_content(const NamedTree& named, NodeIndex row) {
  const Tree& tree = named.tree;
  Hasher hasher;
  const NodeIndex end = tree.subtree_end(row);
  for (NodeIndex index = row; index < end;) {
    const Node& node = tree[index];
    // A row of a spreadsheet is identified by its number, and each cell by its own content.
    const bool foreign = (row_roles.has(node.role) && (!node.column || is_in_sheet(tree, index))) ||
                         node.role == Role::Menu || node.traits.has(Trait::InClosedMenu);
    if (index != row && foreign) {
      index = tree.subtree_end(index);
      continue;
    }
    if (!named.names[index].empty()) hasher.add(named.names[index]);
    if (node.traits.has(Trait::MaybeMasked)) {
      hasher.add(node.value_length);
    } else if (node.value && node.role != Role::ProgressBar) {
      hasher.add(*node.value);
    }
    ++index;
  }
  return hasher.digest();
}

/// Returns the digest of a dialog. If the dialog holds only text and buttons, the digest includes
/// the text. In any other dialog the text changes during use, so only the dialog's native id
/// counts.
Digest dialog_question(const NamedTree& named, NodeIndex dialog) {
  const Tree& tree = named.tree;
  Hasher identity;
  identity.add(tree[dialog].native_id.key);
  Hasher question = identity;
  question.add(named.names[dialog]);
  const NodeIndex end = tree.subtree_end(dialog);
  for (NodeIndex index = dialog + 1; index < end; ++index) {
    const Node& node = tree[index];
    if (node.traits.has(Trait::InClosedMenu)) continue;
    if (field_roles.has(node.role) || collection_roles.has(node.role) ||
        node.role == Role::ProgressBar || node.role == Role::Tab ||
        node.actions.has(Action::Expand)) {
      return identity.digest();
    }
    if (node.role == Role::Text && named.owners[index] == no_node &&
        !node.states.has(State::Offscreen)) {
      question.add(named.names[index]);
    }
  }
  return question.digest();
}

/// Returns whether `index` is a box around a few controls. A label beside the box describes them.
bool is_small_box(const NamedTree& named, NodeIndex index) {
  constexpr std::size_t max_children = 3;
  return index != 0 && named.tree[index].role == Role::Pane && named.names[index].empty() &&
         named.tree[index].children.size() <= max_children;
}

/// Returns the nearest text on each side of a control, because a label may be on either side.
std::string neighbouring_labels(const NamedTree& named, NodeIndex index) {
  constexpr std::ptrdiff_t max_distance = 3;
  constexpr int max_levels = 2;
  const Tree& tree = named.tree;
  for (int level = 0; level < max_levels; ++level) {
    const NodeIndex parent = tree[index].parent;
    const std::vector<NodeIndex>& siblings = tree[parent].children;
    const std::ptrdiff_t self = std::ranges::lower_bound(siblings, index) - siblings.begin();
    const auto nearest = [&](std::ptrdiff_t step) -> std::string {
      for (std::ptrdiff_t distance = 1; distance <= max_distance; ++distance) {
        const std::ptrdiff_t at = self + (step * distance);
        if (at < 0 || at >= std::ssize(siblings)) break;
        NodeIndex sibling = siblings[static_cast<std::size_t>(at)];
        while (tree[sibling].role == Role::Pane && tree[sibling].children.size() == 1) {
          sibling = tree[sibling].children.front();
        }
        if (tree[sibling].role == Role::Text && !named.names[sibling].empty()) {
          return named.names[sibling];
        }
      }
      return {};
    };
    std::string labels = nearest(-1) + '\n' + nearest(1);
    if (labels.size() > 1) return labels;
    if (!is_small_box(named, parent)) break;
    index = parent;
  }
  return {};
}

/// Returns the name of the selected tab in `container`. Where the pages of a tab control are
/// siblings of its tab list, this name identifies the current page.
std::string selected_tab(const NamedTree& named, NodeIndex container) {
  const Tree& tree = named.tree;
  for (NodeIndex child : tree[container].children) {
    while (tree[child].role == Role::Pane && tree[child].children.size() == 1) {
      child = tree[child].children.front();
    }
    if (tree[child].role != Role::Tab) continue;
    for (const NodeIndex tab : tree[child].children) {
      if (tree[tab].states.has(State::Selected)) return named.names[tab];
    }
  }
  return {};
}

}  // namespace

std::vector<Fingerprint> fingerprint_nodes(const NamedTree& named, const Window& window) {
  const Tree& tree = named.tree;
  std::vector<Fingerprint> fingerprints(tree.size());
  if (tree.nodes.empty()) return fingerprints;
  // For each node, the hash of what the node and its ancestors add to the descriptions of its
  // descendants.
  std::vector<Hasher> ancestry(tree.size());
  ancestry[0].add(window.title).add(selected_tab(named, 0));
  if (window.kind == WindowKind::Dialog) fingerprints[0].dialog = dialog_question(named, 0);

  std::unordered_map<Digest, std::size_t> uses;
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    const Node& node = tree[index];
    const std::string& name = named.names[index];
    Fingerprint& fingerprint = fingerprints[index];
    fingerprint.row =
        row_roles.has(node.role) ? row_content(named, index) : fingerprints[node.parent].row;
    if (node.column && row_roles.has(node.role) && !is_in_sheet(tree, index))
      fingerprint.row = fingerprints[node.parent].row;
    fingerprint.dialog = node.role == Role::Window ? dialog_question(named, index)
                                                   : fingerprints[node.parent].dialog;

    // The content of a row identifies the controls in the row, so their neighbours are not used.
    const std::string labels = fingerprint.row != 0 ? "" : neighbouring_labels(named, index);
    fingerprint.description = Hasher(ancestry[node.parent])
                                  .add(static_cast<std::uint64_t>(node.role))
                                  .add(name)
                                  .add(node.id)
                                  .add(labels)
                                  .add(fingerprint.row)
                                  .digest();
    const bool role_may_identify = field_roles.has(node.role) || collection_roles.has(node.role);
    fingerprint.unique = !name.empty() || !node.id.empty() || !labels.empty() ||
                         fingerprint.row != 0 || role_may_identify;
    ++uses[fingerprint.description];

    ancestry[index] = ancestry[node.parent];
    if (!name.empty()) ancestry[index].add(name);
    if (const std::string tab = selected_tab(named, index); !tab.empty()) ancestry[index].add(tab);
  }
  for (Fingerprint& fingerprint : fingerprints)
    fingerprint.unique = fingerprint.unique && uses[fingerprint.description] == 1;
  return fingerprints;
}

}  // namespace deskhand
