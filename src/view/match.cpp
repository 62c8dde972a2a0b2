#include "view/match.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/name_match.hpp"

namespace deskhand {
namespace {

std::optional<int> name_distance(const NamedTree& named, NodeIndex index, const Selector& selector,
                                 const WantedName& wanted) {
  const Node& node = named.tree[index];
  if (selector.kind == Selector::Kind::Id)
    return node.id == selector.text ? std::optional(0) : std::nullopt;
  // An unnamed control in a cell is shown with its column's name, but still matches an empty name.
  if (selector.text.empty() && node.name.empty() && is_control(node) &&
      (node.column || named.tree[node.parent].column))
    return 0;
  // Only buttons and fields have access keys. Rows and texts hold data, where "_a" is not "a".
  return wanted.distance(named.names[index],
                         button_roles.has(node.role) || field_roles.has(node.role));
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

/// Returns whether the node is a frame: a document inside another document below `scope`.
bool is_frame(const Tree& tree, NodeIndex node, NodeIndex scope) {
  if (tree[node].role != Role::Document) return false;
  const NodeIndex outer = tree.enclosing(tree[node].parent, {Role::Document});
  return outer != no_node && outer > scope;
}

/// Returns the combo box or its part that takes text, or `no_node`.
NodeIndex field_of_combo_box(const Tree& tree, NodeIndex box) {
  for (NodeIndex node = box; node < tree.subtree_end(box); ++node) {
    if (tree[node].actions.has(Action::Fill) && !tree[node].traits.has(Trait::Hidden)) return node;
  }
  return no_node;
}

/// Inside one row, a cell goes by the header of its column.
std::vector<Hit> cells_under_header(const NamedTree& named, const WantedName& wanted,
                                    NodeIndex row) {
  const Tree& tree = named.tree;
  const NodeIndex grid = tree.enclosing(row, collection_roles);
  if (!row_roles.has(tree[row].role) || grid == no_node) return {};
  std::vector<Hit> cells;
  for (const IndexedNode& header : headers_of(tree, grid)) {
    const std::optional<int> distance = wanted.distance(named.names[header.node], false);
    for (const IndexedNode& cell : cells_of(named, row)) {
      if (distance && cell.place == header.place)
        cells.push_back({control_of_cell(named, cell.node), *distance});
    }
  }
  return cells;
}

/// Where nothing nameless has the role, a role alone matches a document, a text of several lines or
/// a collection, because a window has few of these and their names are long. Any other field ranks
/// after those.
std::optional<int> rank_by_role_alone(const Node& node, Roles roles) {
  if (!roles.has(node.role) || node.traits.has(Trait::InClosedMenu)) return std::nullopt;
  if (node.role == Role::Document || node.traits.has(Trait::Multiline) ||
      collection_roles.has(node.role))
    return 0;
  return field_roles.has(node.role) ? std::optional(1) : std::nullopt;
}

std::vector<Hit> match_name(const NamedTree& named, const Selector& selector, NodeIndex scope) {
  const Tree& tree = named.tree;
  const WantedName wanted(selector.text);
  std::vector<Hit> matches;
  const NodeIndex end = tree.subtree_end(scope);
  const auto is_passed_over = [&](NodeIndex index) {
    return tree[index].traits.has(Trait::Hidden) ||
           (selector.text.empty() && is_frame(tree, index, scope));
  };
  for (NodeIndex index = scope + 1; index < end; ++index) {
    const std::optional<int> distance = name_distance(named, index, selector, wanted);
    if (!distance || is_passed_over(index)) continue;
    const NodeIndex owner = named.owners[index];
    if (owner != no_node && owner > scope && owner < end && has_role(tree[owner], selector.roles)) {
      matches.push_back({owner, *distance});
    } else if (has_role(tree[index], selector.roles)) {
      matches.push_back({index, *distance});
    }
  }
  // The field of a combo box goes by the name of the combo box, if no plain field has the name.
  if (matches.empty() && !selector.text.empty() && selector.roles == Roles{Role::Edit}) {
    for (Hit hit : match_name(named, {selector.kind, {Role::ComboBox}, selector.text}, scope)) {
      hit.node = field_of_combo_box(tree, hit.node);
      if (hit.node != no_node) matches.push_back(hit);
    }
  }
  if (matches.empty() && selector.kind == Selector::Kind::Name && selector.roles.empty() &&
      !selector.text.empty())
    matches = cells_under_header(named, wanted, scope);
  if (matches.empty() && selector.text.empty()) {
    for (NodeIndex index = scope + 1; index < end; ++index) {
      const std::optional<int> rank = rank_by_role_alone(tree[index], selector.roles);
      if (rank && !is_passed_over(index)) matches.push_back({index, *rank});
    }
  }
  std::ranges::sort(matches, {}, [](const Hit& hit) { return std::pair(hit.node, hit.rank); });
  matches.erase(std::ranges::unique(matches, {}, &Hit::node).begin(), matches.end());
  return matches;
}

bool is_usable(const Node& node) {
  return !node.states.has_any({State::Disabled, State::Offscreen});
}

}  // namespace

std::vector<Hit> selector_hits(const NamedTree& named, const Selector& selector, NodeIndex scope) {
  if (named.tree.nodes.empty()) return {};
  const std::optional<CellRange> place = place_of(selector);
  if (!place) return match_name(named, selector, scope);
  std::vector<Hit> hits;
  for (const NodeIndex node : match_place(named, *place, scope)) hits.push_back({node, 0});
  return hits;
}

std::vector<NodeIndex> match_selector(const NamedTree& named, const Selector& selector,
                                      NodeIndex scope) {
  const std::vector<Hit> hits = selector_hits(named, selector, scope);
  if (hits.empty()) return {};
  const Hit best = std::ranges::min(hits, {}, [&](const Hit& hit) {
    return std::pair(!is_control(named.tree[hit.node]), hit.rank);
  });
  std::vector<NodeIndex> matches;
  for (const Hit& hit : hits) {
    if (hit.rank <= best.rank) matches.push_back(hit.node);
  }
  return matches;
}

std::vector<NodeIndex> near_misses(const NamedTree& named, const Selector& selector,
                                   NodeIndex scope) {
  constexpr std::size_t max_compared_length = 80;
  const Tree& tree = named.tree;
  if (tree.nodes.empty() || selector.text.size() > max_compared_length || selector.text.empty() ||
      place_of(selector))
    return {};
  const std::string wanted = comparable_name(selector.text);
  std::vector<std::pair<std::size_t, NodeIndex>> close;
  const NodeIndex end = tree.subtree_end(scope);
  for (NodeIndex index = scope + 1; index < end; ++index) {
    const std::string name =
        comparable_name(selector.kind == Selector::Kind::Id ? tree[index].id : named.names[index]);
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
    const bool whole =
        comparable_name(name) == comparable_name(search.text) || node.id == search.text;
    const int rank = (control && by_name ? 0 : 4) + (is_usable(node) ? 0 : 2) +
                     (whole || wanted.empty() ? 0 : 1);
    hits.push_back({index, rank});
  }
  std::ranges::stable_sort(hits, {}, &Hit::rank);
  return hits;
}

bool may_be_in_row(Roles roles) {
  constexpr Roles outer{Role::Window, Role::TitleBar, Role::MenuBar,  Role::StatusBar,
                        Role::Tab,    Role::TabItem,  Role::Document, Role::ScrollBar};
  return roles.empty() || !roles.without(outer).empty();
}

std::optional<CellRange> place_of(const Selector& selector) {
  return selector.kind == Selector::Kind::Cell ? parse_cell(selector.text) : std::nullopt;
}

bool text_matches(std::string_view text, const Search& search) {
  if (text.empty()) return false;
  return search.exact ? comparable_name(one_line(text)) == comparable_name(one_line(search.text))
                      : contains_phrase(text, search.text);
}

}  // namespace deskhand
