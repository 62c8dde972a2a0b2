#include "platform/windows/accessibility/uia/grids.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"

namespace deskhand::win {
namespace {

/// Parses a cell address from the id, or from the name if there is no id. Excel's cells have their
/// address as their id in every language.
std::optional<CellPosition> address_in(std::string_view id, std::string_view name) {
  const std::optional<CellRange> cell = parse_cell(id.empty() ? name : id);
  return cell ? std::optional(CellPosition{cell->rows.begin, cell->columns.value_or(Span{}).begin})
              : std::nullopt;
}

bool has_cells(const RawNode& raw) {
  return std::ranges::any_of(raw.children,
                             [](const RawNode& inner) { return inner.grid_item.has_value(); });
}

bool is_cell_without_row(const RawNode& raw) {
  return raw.grid_item && !has_cells(raw) &&
         !Roles{Role::ListItem, Role::TreeItem, Role::HeaderItem}.has(raw.node.role);
}

RawNode row_for(const Node& grid, std::int32_t place, const Node& first_cell) {
  RawNode row{
      {.native_id = {formatted("p{}/row{}", grid.native_id.key, place), std::string(uia_route)},
       .role = Role::DataItem,
       .name = grid.traits.has(Trait::Sheet) ? std::to_string(place + 1) : "",
       .states = {State::Offscreen},
       .traits = {Trait::SelectionNotReported}}};
  row.node.actions.set(Action::Select, first_cell.actions.has(Action::Select));
  row.node.row = place;
  return row;
}

/// Creates a row node for each row of cells. In Excel and in WinForms' older grids, the cells are
/// direct children of the grid.
void group_cells_into_rows(RawNode& grid, CellPosition margin) {
  const bool is_sheet = grid.node.traits.has(Trait::Sheet);
  std::map<std::int32_t, RawNode> rows;
  std::vector<RawNode> others;
  for (RawNode& raw : grid.children) {
    if (!is_cell_without_row(raw)) {
      others.push_back(std::move(raw));
      continue;
    }
    const CellPosition reported = raw.grid_item.value_or(CellPosition{});
    const CellPosition place{reported.row - margin.row, reported.column - margin.column};
    // A sheet's headers are dropped, because they only show numbers and letters. A cell whose
    // address does not match its position is not trusted, and is dropped too.
    if (is_sheet && address_in(raw.node.id, raw.node.name) != place) continue;
    if (is_sheet) {
      raw.node.name = address_of(place.row, place.column);
      raw.node.id.clear();
      if (!raw.node.value) set_value(raw.node, "");
      // Excel accepts SetValue, and is reported to leave the cell as it was.
      raw.node.traits.set(Trait::NeedsTyping, raw.node.actions.has(Action::Fill));
    }
    RawNode& row =
        rows.try_emplace(place.row, row_for(grid.node, place.row, raw.node)).first->second;
    if (!raw.node.states.has(State::Offscreen)) row.node.states.set(State::Offscreen, false);
    raw.node.column = place.column;
    raw.grid_item.reset();
    row.children.push_back(std::move(raw));
  }
  grid.children = std::move(others);
  for (auto& [place, row] : rows) {
    std::ranges::stable_sort(row.children, {},
                             [](const RawNode& cell) { return cell.node.column; });
    grid.children.push_back(std::move(row));
  }
}

void number_row(RawNode& row, bool is_in_list) {
  // A list item is numbered by its position in the set. Explorer's icons are grid items too, but
  // their grid row is only a line of icons in the window.
  if (is_in_list && row.node.role == Role::ListItem) row.node.row = row.position_in_set;
  for (RawNode& cell : row.children) {
    if (!cell.grid_item) continue;
    if (!cell.node.column) cell.node.column = cell.grid_item->column;
    if (!row.node.row) row.node.row = cell.grid_item->row;
    // Some providers give their rows no control type.
    if (row.node.role == Role::Custom) row.node.role = Role::DataItem;
  }
}

std::string route_suffix_for(const Node& grid, CellPosition cell) {
  return formatted("\t{}\t{}", grid.native_id.key, address_of(cell.row, cell.column));
}

void add_route_suffix(RawNode& raw, const std::string& route_suffix) {
  if (raw.node.native_id.route == uia_route) raw.node.native_id.route += route_suffix;
  for (RawNode& inner : raw.children) add_route_suffix(inner, route_suffix);
}

}  // namespace

std::optional<CellPosition> sheet_margin(const FetchedElement& grid) {
  // Two cells must agree on the margin, because one cell of an ordinary table may happen to contain
  // a text such as "B2".
  std::optional<CellPosition> earlier;
  for (const FetchedElement& child : grid.children) {
    const CachedProperties properties(child.element.get());
    const std::optional<CellPosition> reported =
        properties.role() == Role::DataItem ? grid_item_of(properties) : std::nullopt;
    const std::optional<CellPosition> address = address_in(
        properties.text(UIA_AutomationIdPropertyId), properties.text(UIA_NamePropertyId));
    if (!reported || !address) continue;
    const CellPosition margin{reported->row - address->row, reported->column - address->column};
    if (std::exchange(earlier, margin) == margin &&
        properties.is(UIA_IsValuePatternAvailablePropertyId))
      return margin;
  }
  return std::nullopt;
}

GridLayout GridLayout::of(const RawNode& grid, CellPosition margin) {
  GridLayout layout{margin};
  for (const RawNode& row : grid.children) {
    if (row.node.role == Role::Group) layout.columns.merge(of(row, margin).columns);
    for (const RawNode& cell : row.children) {
      if (cell.grid_item && cell.node.column)
        layout.columns[cell.grid_item->column] = *cell.node.column;
    }
  }
  if (std::ranges::all_of(layout.columns,
                          [](const auto& pair) { return pair.first == pair.second; }))
    layout.columns.clear();
  return layout;
}

std::optional<std::int32_t> GridLayout::shown_column(std::int32_t native) const {
  if (columns.empty()) return native - margin.column;
  return columns.contains(native) ? std::optional(columns.at(native)) : std::nullopt;
}

std::optional<std::int32_t> GridLayout::native_column(std::int32_t shown) const {
  if (columns.empty()) return shown + margin.column;
  for (const auto& [native, place] : columns) {
    if (place == shown) return native;
  }
  return std::nullopt;
}

void number_rows(RawNode& grid, CellPosition margin) {
  const bool is_table = grid.node.role == Role::Table || grid.node.role == Role::DataGrid;
  for (RawNode& raw : grid.children) {
    if (raw.node.role != Role::Group) number_row(raw, grid.node.role == Role::List);
    // Inside a group, only the cells' grid rows are used, because each group numbers its items from
    // the start.
    for (RawNode& inner : raw.children) {
      if (raw.node.role == Role::Group) number_row(inner, false);
    }
  }
  if (!is_table) return;
  group_cells_into_rows(grid, margin);
  for (RawNode& row : grid.children) {
    // A read for a search may have every row, of which a read for a view has only some.
    if (!row.node.row || grid.node.row_count == 0) continue;
    for (RawNode& cell : row.children)
      add_route_suffix(cell,
                       route_suffix_for(grid.node, {*row.node.row, cell.node.column.value_or(0)}));
    add_route_suffix(row, route_suffix_for(grid.node, {*row.node.row, 0}));
  }
}

std::optional<CellPosition> cell_in_route(const Node& grid, const NativeId& target) {
  const std::string start = formatted("{}\t{}\t", uia_route, grid.native_id.key);
  return target.route.starts_with(start) ? address_in(target.route.substr(start.size()), {})
                                         : std::nullopt;
}

}  // namespace deskhand::win
