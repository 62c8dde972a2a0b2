#include "engine/read/selection.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "engine/read/row_scan.hpp"
#include "engine/refs/refs.hpp"
#include "model/trait.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

/// Merges each range with the range before it, if `merge` can extend that range.
template <typename Merge>
std::vector<CellRange> merged(const std::vector<CellRange>& ranges, Merge merge) {
  std::vector<CellRange> result;
  for (const CellRange& range : ranges) {
    if (result.empty() || !merge(result.back(), range)) result.push_back(range);
  }
  return result;
}

/// Returns the selected items in the tree. The cells of a selected row are not items of their own.
std::vector<NodeIndex> selected_nodes(const Tree& tree, NodeIndex container) {
  std::vector<NodeIndex> selected;
  for (NodeIndex node = container + 1; tree.is_within(node, container); ++node) {
    const bool is_in_selected_row =
        tree[node].column && !selected.empty() && selected.back() == tree[node].parent;
    if (tree[node].states.has(State::Selected) && !is_in_selected_row &&
        tree[node].role != Role::HeaderItem)
      selected.push_back(node);
    if (Roles{Role::ComboBox, Role::TabItem}.has(tree[node].role))
      node = tree.subtree_end(node) - 1;
  }
  return selected;
}

std::vector<std::string> names_of_rows(Session& session, const ResolvedTarget& grid,
                                       const std::vector<CellRange>& ranges) {
  constexpr std::size_t max_names = 200;
  std::vector<std::string> names;
  for (const CellRange& range : ranges) {
    const std::int32_t count =
        std::min(range.rows.size(),
                 static_cast<std::int32_t>(max_names - std::min(max_names, names.size())));
    const Span rows{range.rows.begin, range.rows.begin + count};
    std::int32_t next = rows.begin;
    if (count > 0) {
      const ResolvedTarget part = with_cells(session, grid, {rows}, false);
      for (const IndexedNode& row : consecutive_rows(part, rows)) {
        names.push_back(part.snapshot.named.names[row.node]);
        ++next;
      }
    }
    if (next < range.rows.end)
      names.push_back(formatted("rows {}", to_string(CellRange{{next, range.rows.end}})));
  }
  return names;
}

}  // namespace

ResolvedTarget grid_around(Session& session, const ResolvedTarget& control) {
  ResolvedTarget grid = control;
  grid.node = control.snapshot.tree().enclosing(control.node, collection_roles);
  if (grid.node == no_node) {
    throw Error(Code::NotFound,
                formatted("{} is in no list or grid", short_label(control.element())),
                "name a cell, as in cell:B2");
  }
  grid.ref = issue_ref(session, grid.snapshot, grid.node).ref;
  return grid;
}

std::optional<std::vector<CellRange>> selected_ranges(Session& session,
                                                      const ResolvedTarget& grid) {
  std::optional<std::vector<CellRange>> ranges = session.accessibility().selected_cells(
      grid.snapshot.window, grid.control(), session.deadline);
  if (!ranges) return std::nullopt;
  std::ranges::sort(*ranges, {}, [](const CellRange& range) {
    return std::pair(range.rows.begin, range.columns.value_or(Span{}).begin);
  });
  const auto across = [](CellRange& left, const CellRange& right) {
    if (left.rows != right.rows || !left.columns || !right.columns ||
        left.columns->end != right.columns->begin)
      return false;
    left.columns->end = right.columns->end;
    return true;
  };
  const auto down = [](CellRange& upper, const CellRange& lower) {
    if (upper.columns != lower.columns || upper.rows.end != lower.rows.begin) return false;
    upper.rows.end = lower.rows.end;
    return true;
  };
  return merged(merged(*ranges, across), down);
}

std::vector<std::string> selected_items(Session& session, const ResolvedTarget& container) {
  std::vector<std::string> items;
  const Node& control = container.control();
  const auto ranges =
      collection_roles.has(control.role) ? selected_ranges(session, container) : std::nullopt;
  if (ranges && (control.traits.has(Trait::Sheet) ||
                 std::ranges::any_of(
                     *ranges, [](const CellRange& range) { return range.columns.has_value(); }))) {
    for (const CellRange& range : *ranges) items.push_back(to_string(range));
    return items;
  }
  const ResolvedTarget whole = reread(session, container, {.reach = Reach::ScrolledAway});
  if (ranges && whole.control().unread > 0) return names_of_rows(session, whole, *ranges);
  for (const NodeIndex node : selected_nodes(whole.snapshot.tree(), whole.node))
    items.push_back(whole.snapshot.named.names[node]);
  if (whole.control().unread > 0) {
    session.notes.push_back(
        formatted("the program does not tell whether any of its {} rows out of view is selected",
                  whole.control().unread));
  }
  return items;
}

bool is_one_of_several_selected(Session& session, const ResolvedTarget& item) {
  const Tree& tree = item.snapshot.tree();
  const NodeIndex container = tree.enclosing(item.node, collection_roles);
  if (container == no_node) return false;
  if (selected_nodes(tree, container).size() > 1) return true;
  const auto ranges = selected_ranges(session, grid_around(session, item));
  return ranges && !ranges->empty() &&
         (ranges->size() > 1 || ranges->front().rows.size() > 1 ||
          (item.control().column && ranges->front().columns.value_or(Span{0, 1}).size() > 1));
}

}  // namespace deskhand
