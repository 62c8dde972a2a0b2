#include "view/identity/fingerprint_v1.hpp"

#include <algorithm>
#include <unordered_map>

#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/identity/surroundings.hpp"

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

}  // namespace

std::vector<Fingerprint> fingerprint_nodes_v1(const NamedTree& named, const Window& window) {
  const Tree& tree = named.tree;
  std::vector<Fingerprint> fingerprints(tree.size(), {.is_version_1 = true});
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
    const bool is_row = row_roles.has(node.role) && (!node.column || is_in_sheet(tree, index));
    const Digest row = is_row ? row_content(named, index) : fingerprints[node.parent].record.exact;
    fingerprint.record = {row, row, row};
    fingerprint.dialog = node.role == Role::Window ? dialog_question(named, index)
                                                   : fingerprints[node.parent].dialog;

    // The content of a row identifies the controls in the row, so their neighbours are not used.
    const std::string labels = row != 0 ? "" : neighbouring_labels(named, index);
    fingerprint.description = Hasher(ancestry[node.parent])
                                  .add(static_cast<std::uint64_t>(node.role))
                                  .add(name)
                                  .add(node.id)
                                  .add(labels)
                                  .add(row)
                                  .digest();
    const bool role_may_identify = field_roles.has(node.role) || collection_roles.has(node.role);
    fingerprint.unique =
        !name.empty() || !node.id.empty() || !labels.empty() || row != 0 || role_may_identify;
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
