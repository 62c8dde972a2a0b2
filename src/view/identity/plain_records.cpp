#include "view/identity/plain_records.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "base/hash.hpp"
#include "view/identity/numbers_in_text.hpp"

namespace deskhand {
namespace {

/// Groups the controls that have the same role and name, and whose ancestors have the same roles.
std::vector<NodeList> twins_in(const Layout& layout) {
  const Tree& tree = layout.tree;
  std::vector<Hasher> paths(tree.size());
  std::vector<std::size_t> places_in_run(tree.size(), 0);
  std::unordered_map<Digest, std::size_t> group_of;
  std::vector<NodeList> groups;
  NodeIndex previous = 0;
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    const Node& node = tree[index];
    const std::string& name = layout.named.names[index];
    paths[index] = Hasher(paths[node.parent]).add(static_cast<std::uint64_t>(node.role));
    if (node.role == Role::Window) paths[index].add(index);
    if (!layout.is_free_control(index) || Roles{Role::TabItem, Role::HeaderItem}.has(node.role) ||
        (name.empty() && layout.is_in_bar(index)))
      continue;
    // Icon buttons that stand side by side are different buttons, although none has a name.
    const Node& before = tree[previous];
    if (name.empty() && node.role == Role::Button && before.role == Role::Button &&
        before.parent == node.parent && layout.end_of(previous) == index && node.bounds &&
        before.bounds && is_on_same_line(*node.bounds, *before.bounds))
      places_in_run[index] = places_in_run[previous] + 1;
    previous = index;
    const Digest key = Hasher(paths[index])
                           .add(mask_numbers(name, Masking::Countdowns))
                           .add(places_in_run[index])
                           .digest();
    const auto [group, is_new] = group_of.emplace(key, groups.size());
    if (is_new) groups.emplace_back();
    groups[group->second].push_back(index);
  }
  std::erase_if(groups, [](const NodeList& group) { return group.size() < 2; });
  return groups;
}

/// The children of a box that holds several twins. A unit is a child that holds a twin.
class RepeatingBox {
 public:
  RepeatingBox(const Layout& layout, NodeIndex box, const NodeList& twins)
      : layout_(layout), tree_(layout.tree) {
    NodeList others;
    for (const NodeIndex child : tree_[box].children) {
      const auto twin = std::ranges::lower_bound(twins, child);
      const bool is_unit = twin != twins.end() && *twin < layout.end_of(child);
      if (is_unit || shows_something(child)) (is_unit ? units_ : others).push_back(child);
    }
    find_lines();
    std::vector<bool> is_on_a_line(layout.end_of(box) - box, false);
    for (const NodeList& line : lines_) {
      for (const NodeIndex sibling : line) is_on_a_line[sibling - box] = is_stacked_;
    }
    gaps_.resize(units_.size() + 1);
    for (const NodeIndex other : others) {
      if (!is_on_a_line[other - box]) gaps_[place_of(other)].push_back(other);
    }
    find_pattern(layout.is_scrolled(box));
  }

  /// Adds the siblings that belong to the unit.
  void add_siblings(NodeIndex unit, NodeList& boxes) const {
    const std::size_t place = place_of(unit);
    if (is_stacked_ || !is_regular_) std::ranges::copy(lines_[place], std::back_inserter(boxes));
    if (is_regular_) {
      const NodeList& before = gaps_[place];
      const NodeList& after = gaps_[place + 1];
      std::ranges::copy(std::span(before).last(std::min(before.size(), count_before_)),
                        std::back_inserter(boxes));
      std::ranges::copy(std::span(after).first(std::min(after.size(), count_after_)),
                        std::back_inserter(boxes));
    } else if (!is_stacked_ && add_column(unit, boxes)) {
      return;
    } else if (has_sections_) {
      // A heading of a section stands before some of the units.
      std::size_t gap = place;
      while (gap > 0 && gaps_[gap].empty()) --gap;
      if (!gaps_[gap].empty()) boxes.push_back(gaps_[gap].back());
    }
  }

  /// Returns whether the unit's record comes from its column, and nothing in that column is both
  /// near to the unit and its own.
  bool has_loose_column(NodeIndex unit) const {
    NodeList column;
    if (is_regular_ || is_stacked_ || !add_column(unit, column)) return false;
    const Rect own = tree_[unit].bounds.value_or(Rect{});
    return std::ranges::none_of(column, [&](NodeIndex sibling) {
      const Rect other = tree_[sibling].bounds.value_or(Rect{});
      const auto is_shared_with = [&](NodeIndex twin) {
        const Rect bounds = tree_[twin].bounds.value_or(Rect{});
        return twin != unit && is_on_same_line(bounds, own) && other.x < bounds.right() &&
               bounds.x < other.right();
      };
      return std::max(other.y - own.bottom(), own.y - other.bottom()) <= own.height &&
             std::ranges::none_of(units_, is_shared_with);
    });
  }

  bool has_both_sides() const { return has_both_sides_; }

 private:
  std::size_t place_of(NodeIndex child) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(units_, child) - units_.begin());
  }

  bool shows_something(NodeIndex child) const {
    NodeList shown;
    layout_.add_shown_nodes(child, shown);
    return !shown.empty() || field_roles.has(tree_[child].role);
  }

  void find_lines() {
    for (const NodeIndex unit : units_) {
      const std::optional<Rect>& bounds = tree_[unit].bounds;
      NodeList& line = lines_.emplace_back();
      if (bounds) line = layout_.siblings_on_line(unit, *bounds);
      const auto other_units = std::erase_if(
          line, [&](NodeIndex sibling) { return std::ranges::binary_search(units_, sibling); });
      is_stacked_ = is_stacked_ && bounds && !bounds->empty() && other_units == 0;
    }
  }

  /// The siblings between two units belong partly to the first unit and partly to the second. The
  /// siblings before the first unit and after the last unit show where the border lies.
  void find_pattern(bool is_scrolled) {
    const auto inner = std::span(gaps_).subspan(1, units_.size() - 1);
    is_regular_ = std::ranges::none_of(inner, &NodeList::empty);
    has_sections_ = !std::ranges::all_of(inner, &NodeList::empty);
    if (!is_regular_) return;
    const auto has_same_role = [&](NodeIndex one, NodeIndex other) {
      return tree_[one].role == tree_[other].role;
    };
    const NodeList& head = gaps_.front();
    const NodeList& tail = gaps_.back();
    count_before_ =
        static_cast<std::size_t>(std::mismatch(head.rbegin(), head.rend(), inner.front().rbegin(),
                                               inner.front().rend(), has_same_role)
                                     .first -
                                 head.rbegin());
    count_after_ = static_cast<std::size_t>(
        std::ranges::mismatch(tail, inner.back(), has_same_role).in1 - tail.begin());
    const std::size_t longest = std::ranges::max(inner, {}, &NodeList::size).size();
    if (is_scrolled || count_before_ + count_after_ < longest)
      count_before_ = count_after_ = longest;
    has_both_sides_ = count_before_ + count_after_ > longest;
  }

  /// Adds the nearest sibling above the unit and the nearest sibling below it.
  bool add_column(NodeIndex unit, NodeList& boxes) const {
    const std::optional<Rect>& bounds = tree_[unit].bounds;
    if (!bounds) return false;
    std::map<std::int64_t, NodeIndex> by_distance;
    for (const NodeList& gap : gaps_) {
      for (const NodeIndex sibling : gap) {
        const Rect other = tree_[sibling].bounds.value_or(Rect{});
        if (other.x < bounds->right() && bounds->x < other.right())
          by_distance.emplace(std::int64_t{other.y} - bounds->y, sibling);
      }
    }
    const auto below = by_distance.lower_bound(0);
    if (below != by_distance.begin()) boxes.push_back(std::prev(below)->second);
    if (below != by_distance.end()) boxes.push_back(below->second);
    return true;
  }

  const Layout& layout_;
  const Tree& tree_;
  NodeList units_;
  /// For each unit, the siblings on its line that are no units.
  std::vector<NodeList> lines_;
  /// The remaining siblings before each unit, and after the last unit.
  std::vector<NodeList> gaps_;
  /// Each unit has a line to itself.
  bool is_stacked_ = true;
  /// Every two units have siblings between them.
  bool is_regular_ = false;
  bool has_sections_ = false;
  bool has_both_sides_ = false;
  std::size_t count_before_ = 0;
  std::size_t count_after_ = 0;
};

/// Returns the largest box that holds this twin and no other twin.
NodeIndex unit_of(const Layout& layout, const NodeList& twins, std::size_t place) {
  for (NodeIndex unit = twins[place];; unit = layout.tree[unit].parent) {
    const NodeIndex box = layout.tree[unit].parent;
    if ((place > 0 && twins[place - 1] > box) ||
        (place + 1 < twins.size() && twins[place + 1] < layout.end_of(box)))
      return unit;
  }
}

bool has_label(const Layout& layout, const NodeList& nodes) {
  return std::ranges::any_of(
      nodes, [&](NodeIndex node) { return layout.tree[node].role != Role::Button; });
}

/// Finds the labels of a list that has a box of labels beside a box of controls.
void add_other_columns(const Layout& layout, NodeIndex unit, NodeList& nodes) {
  const Tree& tree = layout.tree;
  const std::optional<Rect>& line = tree[unit].bounds;
  const NodeIndex column = tree[unit].parent;
  if (!line || column == 0 || !tree[column].bounds) return;
  for (const NodeIndex other : layout.siblings_on_line(column, *tree[column].bounds)) {
    if (tree[other].children.empty()) continue;
    // The first child is never among its own siblings, so it is tested apart.
    const NodeIndex first = tree[other].children.front();
    if (is_on_same_line(tree[first].bounds.value_or(Rect{}), *line))
      layout.add_shown_nodes(first, nodes);
    for (const NodeIndex cell : layout.siblings_on_line(first, *line))
      layout.add_shown_nodes(cell, nodes);
  }
}

std::vector<PlainRecord> records_of(const Layout& layout, const NodeList& twins) {
  std::map<NodeIndex, RepeatingBox> boxes;
  std::vector<PlainRecord> records;
  for (std::size_t place = 0; place < twins.size(); ++place) {
    const NodeIndex control = twins[place];
    const NodeIndex unit = unit_of(layout, twins, place);
    const NodeIndex parent = layout.tree[unit].parent;
    const RepeatingBox& box = boxes.try_emplace(parent, layout, parent, twins).first->second;
    NodeList parts{unit};
    box.add_siblings(unit, parts);
    std::ranges::sort(parts);
    PlainRecord record{.control = control, .has_both_sides = box.has_both_sides()};
    for (const NodeIndex part : parts) layout.add_shown_nodes(part, record.nodes);
    std::erase_if(record.nodes,
                  [&](NodeIndex node) { return layout.tree.is_within(node, control); });
    if (!has_label(layout, record.nodes)) add_other_columns(layout, unit, record.nodes);
    record.is_doubtful =
        unit == control && (!has_label(layout, record.nodes) || box.has_loose_column(unit));
    if (!record.nodes.empty()) records.push_back(std::move(record));
  }
  return records;
}

}  // namespace

std::vector<std::vector<PlainRecord>> find_plain_records(const Layout& layout) {
  std::vector<std::vector<PlainRecord>> lists;
  for (const NodeList& twins : twins_in(layout)) lists.push_back(records_of(layout, twins));
  return lists;
}

}  // namespace deskhand
