#include "view/grid.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// Calls `visit` for the descendants of `top`. If `visit` returns false, skips that node's subtree.
template <typename Visit>
void walk_below(const Tree& tree, NodeIndex top, Visit visit) {
  const NodeIndex end = tree.subtree_end(top);
  for (NodeIndex node = top + 1; node < end;)
    node = visit(node) ? node + 1 : tree.subtree_end(node);
}

std::string own_text(const NamedTree& named, NodeIndex index) {
  const Node& node = named.tree[index];
  if (node.states.has(State::Password) || node.traits.has(Trait::MaybeMasked)) return {};
  if (node.role == Role::CheckBox) return node.states.has(State::Checked) ? "true" : "false";
  if (node.value) return *node.value;
  return node.column && is_in_sheet(named.tree, index) ? "" : name_as_written(named, index);
}

bool is_on_later_line(const Node& node, const Node& previous) {
  if (node.traits.has(Trait::OwnLine) || previous.traits.has(Trait::OwnLine)) return true;
  return node.bounds && previous.bounds && !previous.bounds->empty() &&
         node.bounds->y >= previous.bounds->bottom();
}

}  // namespace

std::vector<IndexedNode> rows_of(const Tree& tree, NodeIndex grid) {
  std::vector<IndexedNode> reported;
  std::vector<IndexedNode> counted;
  walk_below(tree, grid, [&](NodeIndex index) {
    const Node& node = tree[index];
    if (collection_roles.has(node.role) || node.column) return false;
    if (!row_roles.has(node.role)) return !is_control(node);
    if (node.row) reported.push_back({*node.row, index});
    counted.push_back({static_cast<std::int32_t>(counted.size()), index});
    return node.role == Role::TreeItem;
  });
  if (reported.empty() && tree[grid].unread == 0) return counted;
  std::ranges::stable_sort(reported, {}, &IndexedNode::place);
  return reported;
}

std::vector<IndexedNode> cells_of(const NamedTree& named, NodeIndex row) {
  const Tree& tree = named.tree;
  std::vector<IndexedNode> cells;
  for (const NodeIndex child : tree[row].children) {
    if (tree[child].column) cells.push_back({*tree[child].column, child});
  }
  if (!cells.empty()) {
    // In a Win32 list, the row itself holds the first cell.
    const bool lacks_first =
        cells.front().place == 1 && !tree[row].name.empty() && !is_in_sheet(tree, row);
    if (lacks_first) cells.insert(cells.begin(), {0, row});
    return cells;
  }
  if (is_in_sheet(tree, row)) return cells;
  walk_below(tree, row, [&](NodeIndex index) {
    const Node& node = tree[index];
    if (row_roles.has(node.role) || node.traits.has_any({Trait::Hidden, Trait::InClosedMenu}))
      return false;
    const bool is_cell = is_control(node) || node.role == Role::Text;
    if (is_cell) cells.push_back({static_cast<std::int32_t>(cells.size()), index});
    return !is_cell;
  });
  if (cells.empty()) cells.push_back({0, row});
  return cells;
}

std::vector<IndexedNode> headers_of(const Tree& tree, NodeIndex grid) {
  std::vector<IndexedNode> headers;
  walk_below(tree, grid, [&](NodeIndex index) {
    const Node& node = tree[index];
    if (node.role == Role::HeaderItem) {
      const std::int32_t place = node.column.value_or(static_cast<std::int32_t>(headers.size()));
      if (headers.empty() || place > headers.back().place) headers.push_back({place, index});
    }
    // A web page's headers are its first row.
    return !collection_roles.has(node.role) &&
           (!row_roles.has(node.role) || (headers.empty() && node.row.value_or(0) == 0));
  });
  return headers;
}

std::string text_of_cell(const NamedTree& named, NodeIndex cell) {
  const Tree& tree = named.tree;
  const Node& node = tree[cell];
  if (node.role != Role::Pane) return own_text(named, cell);
  std::string whole;
  std::string last_text;
  NodeIndex last = no_node;
  walk_below(tree, cell, [&](NodeIndex index) {
    if (!is_control(tree[index]) && tree[index].role != Role::Text) return true;
    std::string text = own_text(named, index);
    // GTK 3 lists a cell's hidden renderers too, which repeat its text.
    if (text.empty() || (text == last_text && !tree[index].traits.has(Trait::OwnLine)))
      return false;
    if (last != no_node && !whole.ends_with('\n') && !text.starts_with('\n'))
      whole += is_on_later_line(tree[index], tree[last]) ? '\n' : ' ';
    whole += text;
    last_text = std::move(text);
    last = index;
    return false;
  });
  return whole;
}

std::vector<NodeIndex> grids_in(const Tree& tree, NodeIndex scope) {
  if (tree.nodes.empty()) return {};
  std::vector<NodeIndex> grids;
  const auto visit = [&](NodeIndex index) {
    const Node& node = tree[index];
    if (node.traits.has_any({Trait::Hidden, Trait::InClosedMenu})) return false;
    if (!collection_roles.has(node.role)) return true;
    // GTK 4 keeps a column view's rows in a list inside it.
    const auto inner = std::ranges::find(node.children, Role::List,
                                         [&](NodeIndex child) { return tree[child].role; });
    grids.push_back(inner != node.children.end() && node.role != Role::List ? *inner : index);
    return false;
  };
  if (visit(scope)) walk_below(tree, scope, visit);
  return grids;
}

std::optional<Span> rows_on_screen(const Tree& tree, NodeIndex grid) {
  if (tree[grid].unread == 0 || tree[grid].row_count == 0) return std::nullopt;
  std::optional<Span> shown;
  for (const IndexedNode& row : rows_of(tree, grid)) {
    if (tree[row.node].states.has(State::Offscreen)) continue;
    // A row that is pinned to the top does not show the scroll position, so only the last
    // consecutive run of rows counts.
    shown = Span{shown && shown->end == row.place ? shown->begin : row.place, row.place + 1};
  }
  return shown;
}

bool has_unread_cells(const Tree& tree, NodeIndex grid) {
  const Node& node = tree[grid];
  if (node.unread > 0) return true;
  if (node.column_count <= max_whole_row_columns) return false;
  return std::ranges::any_of(rows_of(tree, grid), [&](const IndexedNode& row) {
    return std::ssize(tree[row.node].children) < node.column_count;
  });
}

bool follows_unseen_column(const Tree& tree, NodeIndex header) {
  const Node& node = tree[header];
  if (node.role != Role::HeaderItem || node.column.value_or(0) == 0) return false;
  return std::ranges::none_of(tree[node.parent].children, [&](NodeIndex other) {
    return tree[other].column == node.column.value_or(0) - 1 &&
           !tree[other].states.has(State::Offscreen);
  });
}

bool is_data_cell(const Node& node) {
  return node.column && Roles{Role::DataItem, Role::Custom, Role::Text, Role::Pane}.has(node.role);
}

bool is_in_sheet(const Tree& tree, NodeIndex node) {
  const NodeIndex grid = tree.enclosing(node, collection_roles);
  return grid != no_node && tree[grid].traits.has(Trait::Sheet);
}

}  // namespace deskhand
