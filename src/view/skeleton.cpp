#include "view/skeleton.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_regions = 20;
/// A region with at most this many entries is listed in full, because its summary would be no
/// shorter.
constexpr std::size_t max_always_listed = 2;

class Outliner {
 public:
  Outliner(const NamedTree& named, const std::vector<Entry>& entries)
      : named_(named),
        tree_(named.tree),
        listed_(tree_.size()),
        inside_(tree_.size()),
        opened_(tree_.size()) {
    for (const Entry& entry : entries) listed_[entry.node] = true;
    for (NodeIndex node = tree_.size(); node-- > 1;)
      inside_[tree_[node].parent] += inside_[node] + (listed_[node] ? 1 : 0);
  }

  /// Repeatedly replaces the largest region with its parts, as long as the outline stays short.
  std::vector<Region> run(NodeIndex root) {
    opened_[root] = true;
    std::vector<NodeIndex> closed = parts_of(root);
    std::size_t lines = closed.size();
    while (!closed.empty()) {
      const auto largest =
          std::ranges::max_element(closed, {}, [&](NodeIndex node) { return inside_[node]; });
      const NodeIndex node = *largest;
      closed.erase(largest);
      const std::vector<NodeIndex> parts = parts_of(node);
      if (parts.empty()) continue;
      const std::size_t added = parts.size() - (listed_[node] ? 0 : 1);
      const bool stays_closed = collection_roles.has(tree_[node].role) ||
                                Roles{Role::ToolBar, Role::MenuBar}.has(tree_[node].role);
      if (added > 0 && inside_[node] > max_always_listed &&
          (stays_closed || lines + added > max_regions))
        continue;
      opened_[node] = true;
      lines += added;
      closed.insert(closed.end(), parts.begin(), parts.end());
    }
    add(root, 0);
    return std::move(regions_);
  }

 private:
  std::vector<NodeIndex> parts_of(NodeIndex node) const {
    std::vector<NodeIndex> parts = tree_[node].children;
    std::erase_if(parts, [&](NodeIndex part) { return !listed_[part] && inside_[part] == 0; });
    return parts;
  }

  void add(NodeIndex node, std::size_t depth) {
    if (opened_[node]) {
      if (listed_[node]) regions_.push_back({{node, depth++}});
      for (const NodeIndex part : parts_of(node)) add(part, depth);
      return;
    }
    constexpr std::size_t max_names = 3;
    Region region{{node, depth}, inside_[node]};
    NodeIndex focused = no_node;
    for (NodeIndex inner = node + 1, end = tree_.subtree_end(node); inner < end; ++inner) {
      if (!listed_[inner]) continue;
      if (tree_[inner].states.has(State::Focused)) focused = inner;
      if (region.sample.size() < max_names && !named_.names[inner].empty())
        region.sample.push_back(elide_middle(named_.names[inner], 24));
    }
    regions_.push_back(std::move(region));
    if (focused != no_node) regions_.push_back({{focused, depth + 1}});
  }

  const NamedTree& named_;
  const Tree& tree_;
  std::vector<bool> listed_;
  std::vector<std::size_t> inside_;
  std::vector<bool> opened_;
  std::vector<Region> regions_;
};

}  // namespace

std::vector<Region> outline(const NamedTree& named, const std::vector<Entry>& entries,
                            NodeIndex root) {
  return entries.empty() ? std::vector<Region>() : Outliner(named, entries).run(root);
}

}  // namespace deskhand
