#include "view/match.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

/// Folds the case, and removes a final ellipsis or colon unless the name has nothing else.
std::string comparable(std::string_view name, Folding folding = Folding::Full) {
  name = trim(name);
  for (const std::string_view ending : {"…", "...", ":", "："}) {
    if (name.size() > ending.size() && name.ends_with(ending)) {
      name = trim(name.substr(0, name.size() - ending.size()));
    }
  }
  return folding == Folding::Full ? fold_case(name) : lower_case(name);
}

/// Removes the mark of the access key from a name such as "&Save", "_Save" or "保存(S)".
std::string without_mnemonic(std::string name) {
  const std::size_t mark = name.find_first_of("&_");
  if (mark != std::string::npos && mark + 1 < name.size() && name[mark + 1] != ' ') {
    name.erase(mark, 1);
  }
  constexpr std::size_t suffix = std::string_view("(s)").size();
  const bool has_suffix = name.size() > suffix && name.ends_with(')') &&
                          name[name.size() - suffix] == '(' &&
                          static_cast<unsigned char>(name[name.size() - suffix - 1]) >= 0x80;
  if (has_suffix) name.resize(name.size() - suffix);
  return name;
}

bool has_name(const NamedTree& named, NodeIndex index, const std::string& wanted, Folding folding) {
  const std::string name = comparable(named.names[index], folding);
  if (name == wanted) return true;
  // An unnamed control in a cell is shown with its column's name, but still matches an empty name.
  const Node& node = named.tree[index];
  if (wanted.empty() && node.name.empty() && is_control(node) &&
      (node.column || named.tree[node.parent].column))
    return true;
  // Only buttons and fields have access keys. Rows and texts hold data, where "a_b" is not "ab".
  const Role role = named.tree[index].role;
  return (button_roles.has(role) || field_roles.has(role)) &&
         without_mnemonic(name) == without_mnemonic(wanted);
}

bool has_role(const Node& node, Roles roles) { return roles.empty() || roles.has(node.role); }

/// If a cell has no text of its own and holds exactly one control, returns that control. Otherwise
/// returns the cell.
NodeIndex control_of_cell(const NamedTree& named, NodeIndex cell) {
  const Tree& tree = named.tree;
  if (tree[cell].role != Role::Pane) return cell;
  std::vector<NodeIndex> controls;
  for (NodeIndex node = cell + 1; tree.is_within(node, cell); ++node) {
    if (is_control(tree[node])) controls.push_back(node);
  }
  return controls.size() == 1 ? controls.front() : cell;
}

std::vector<NodeIndex> match_place(const NamedTree& named, const CellRange& wanted,
                                   NodeIndex scope) {
  std::vector<NodeIndex> matches;
  for (const NodeIndex grid : grids_in(named.tree, scope)) {
    for (const IndexedNode& row : rows_of(named.tree, grid)) {
      if (!wanted.rows.contains(row.place)) continue;

      for (const IndexedNode& cell : cells_of(named, row.node)) {
        if (wanted.columns.value_or(Span{}).contains(cell.place))
          matches.push_back(control_of_cell(named, cell.node));
      }
    }
  }
  return matches;
}

std::vector<NodeIndex> match_name(const NamedTree& named, const Selector& selector, NodeIndex scope,
                                  Folding folding) {
  const Tree& tree = named.tree;
  const std::string wanted = comparable(selector.text, folding);
  std::vector<NodeIndex> matches;
  const NodeIndex end = tree.subtree_end(scope);
  for (NodeIndex index = scope + 1; index < end; ++index) {
    const bool fits = selector.kind == Selector::Kind::Id ? tree[index].id == selector.text
                                                          : has_name(named, index, wanted, folding);
    if (!fits || tree[index].traits.has(Trait::Hidden)) continue;
    const NodeIndex owner = named.owners[index];
    if (owner != no_node && owner > scope && owner < end && has_role(tree[owner], selector.roles)) {
      matches.push_back(owner);
    } else if (has_role(tree[index], selector.roles)) {
      matches.push_back(index);
    }
  }
  // A role alone also matches a document or a collection that has a name, because a window has few
  // of these and their names are long.
  if (matches.empty() && selector.text.empty()) {
    for (NodeIndex index = scope + 1; index < end; ++index) {
      const Node& node = tree[index];
      const bool is_large = node.role == Role::Document || collection_roles.has(node.role);
      if (is_large && selector.roles.has(node.role) &&
          !node.traits.has_any({Trait::Hidden, Trait::InClosedMenu}))
        matches.push_back(index);
    }
  }
  std::ranges::sort(matches);
  matches.erase(std::ranges::unique(matches).begin(), matches.end());
  return matches;
}

bool is_usable(const Node& node) {
  return !node.states.has_any({State::Disabled, State::Offscreen});
}

}  // namespace

std::vector<NodeIndex> match_selector(const NamedTree& named, const Selector& selector,
                                      NodeIndex scope) {
  if (named.tree.nodes.empty()) return {};
  if (const std::optional<CellRange> place = place_of(selector))
    return match_place(named, *place, scope);
  std::vector<NodeIndex> matches = match_name(named, selector, scope, Folding::Full);
  if (matches.size() <= 1) return matches;
  std::vector<NodeIndex> closer = match_name(named, selector, scope, Folding::CaseOnly);
  return closer.empty() ? matches : closer;
}

std::vector<NodeIndex> near_misses(const NamedTree& named, const Selector& selector,
                                   NodeIndex scope) {
  constexpr std::size_t max_compared_length = 80;
  const Tree& tree = named.tree;
  if (tree.nodes.empty() || selector.text.size() > max_compared_length || selector.text.empty() ||
      place_of(selector))
    return {};
  const std::string wanted = comparable(selector.text);
  std::vector<std::pair<std::size_t, NodeIndex>> close;
  const NodeIndex end = tree.subtree_end(scope);
  for (NodeIndex index = scope + 1; index < end; ++index) {
    const std::string name =
        comparable(selector.kind == Selector::Kind::Id ? tree[index].id : named.names[index]);
    if (!is_control(tree[index]) || name.empty() || name.size() > max_compared_length) continue;
    const std::size_t distance = edit_distance(name, wanted);
    if (name.find(wanted) != std::string::npos || distance * 3 <= character_count(wanted)) {
      close.emplace_back(distance, index);
    }
  }
  std::ranges::sort(close);
  std::vector<NodeIndex> misses;
  misses.reserve(close.size());
  for (const auto& [distance, index] : close) misses.push_back(index);
  return misses;
}

std::vector<Hit> search_nodes(const NamedTree& named, const Search& search) {
  const std::string& wanted = search.text;
  const auto holds = [&](std::string_view text) { return text_matches(text, search); };
  std::vector<Hit> hits;
  for (NodeIndex index = 1; index < named.tree.size(); ++index) {
    const Node& node = named.tree[index];
    const bool control = is_control(node);
    if (node.traits.has(Trait::Hidden) || !has_role(node, search.roles)) continue;
    if ((search.actionable && !control) || !search.states.passes(node.states)) continue;
    if (named.owners[index] != no_node && search.roles.empty()) continue;
    const std::string& name = named.names[index];
    // In a spreadsheet only values match, because every empty cell has its address as its name.
    if ((node.row || node.column) && is_in_sheet(named.tree, index) &&
        !holds(node.value.value_or("")))
      continue;
    const bool by_name =
        holds(name) || holds(node.id) || (wanted.empty() && (control || !search.roles.empty()));
    // A withheld value is not searched, because repeated searches would reveal it.
    bool by_content = node.value && !node.traits.has(Trait::MaybeMasked) && holds(*node.value);
    if (!by_name && row_roles.has(node.role)) {
      by_content = by_content ||
                   std::ranges::any_of(inner_texts(named, index),
                                       [&](NodeIndex text) { return holds(named.names[text]); });
    }
    if (!by_name && !by_content) continue;
    const bool whole = comparable(name) == comparable(search.text) || node.id == search.text;
    const int rank = (control && by_name ? 0 : 4) + (is_usable(node) ? 0 : 2) +
                     (whole || wanted.empty() ? 0 : 1);
    hits.push_back({index, rank});
  }
  std::ranges::stable_sort(hits, {}, &Hit::rank);
  return hits;
}

std::optional<CellRange> place_of(const Selector& selector) {
  return selector.kind == Selector::Kind::Cell ? parse_cell(selector.text) : std::nullopt;
}

bool is_whole_name(std::string_view name, std::string_view wanted, Folding folding) {
  return without_mnemonic(comparable(name, folding)) ==
         without_mnemonic(comparable(wanted, folding));
}

bool text_matches(std::string_view text, const Search& search) {
  if (text.empty()) return false;
  return search.exact ? comparable(text) == comparable(search.text)
                      : contains_ignoring_case(text, search.text);
}

}  // namespace deskhand
