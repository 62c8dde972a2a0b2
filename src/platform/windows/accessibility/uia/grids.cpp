#include "platform/windows/accessibility/uia/grids.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"
#include "model/trait.hpp"

namespace deskhand::win {
namespace {

/// Excel's cells have their address as their id, whatever the language.
std::optional<CellPosition> address_in(std::string_view id, std::string_view name) {
  const std::optional<CellRange> cell = parse_cell(id.empty() ? name : id);
  return cell ? std::optional(CellPosition{cell->rows.begin, cell->columns.value_or(Span{}).begin})
              : std::nullopt;
}

bool has_cells(const Part& part) {
  return std::ranges::any_of(part.parts,
                             [](const Part& inner) { return inner.grid_item.has_value(); });
}

bool is_loose_cell(const Part& part) {
  return part.grid_item && !has_cells(part) &&
         !Roles{Role::ListItem, Role::TreeItem, Role::HeaderItem}.has(part.node.role);
}

Part row_for(const Node& grid, std::int32_t place, const Node& first_cell) {
  Part row{{.locator = {formatted("p{}/row{}", grid.locator.key, place), std::string(uia_route)},
            .role = Role::DataItem,
            .name = grid.traits.has(Trait::Sheet) ? std::to_string(place + 1) : "",
            .states = {State::Offscreen},
            .traits = {Trait::SelectionUntold}}};
  row.node.actions.set(Action::Select, first_cell.actions.has(Action::Select));
  row.node.row = place;
  return row;
}

/// Excel, and WinForms' older grids, have cells for children.
void gather_loose_cells(Part& grid, CellPosition margin) {
  const bool is_sheet = grid.node.traits.has(Trait::Sheet);
  std::map<std::int32_t, Part> rows;
  std::vector<Part> others;
  for (Part& part : grid.parts) {
    if (!is_loose_cell(part)) {
      others.push_back(std::move(part));
      continue;
    }
    const CellPosition told = part.grid_item.value_or(CellPosition{});
    const CellPosition place{told.row - margin.row, told.column - margin.column};
    // A sheet's headers only count, and a cell that is not where it should be is not trusted.
    if (is_sheet && address_in(part.node.id, part.node.name) != place) continue;
    if (is_sheet) {
      part.node.name = address_of(place.row, place.column);
      part.node.id.clear();
      if (!part.node.value) set_value(part.node, "");
    }
    Part& row = rows.try_emplace(place.row, row_for(grid.node, place.row, part.node)).first->second;
    if (!part.node.states.has(State::Offscreen)) row.node.states.set(State::Offscreen, false);
    part.node.column = place.column;
    part.grid_item.reset();
    row.parts.push_back(std::move(part));
  }
  grid.parts = std::move(others);
  for (auto& [place, row] : rows) {
    std::ranges::stable_sort(row.parts, {}, [](const Part& cell) { return cell.node.column; });
    grid.parts.push_back(std::move(row));
  }
}

void number_row(Part& row, bool is_in_list) {
  // Explorer's icons are grid items too, whose row is only a line of the window.
  if (is_in_list && row.node.role == Role::ListItem) row.node.row = row.place_in_set;
  for (Part& cell : row.parts) {
    if (!cell.grid_item) continue;
    cell.node.column = cell.grid_item->column;
    if (!row.node.row) row.node.row = cell.grid_item->row;
    // WinForms has no type for its rows.
    if (row.node.role == Role::Custom) row.node.role = Role::DataItem;
  }
}

std::string way_back_to(const Node& grid, CellPosition cell) {
  return formatted("\t{}\t{}", grid.locator.key, address_of(cell.row, cell.column));
}

void add_way_back(Part& part, const std::string& way_back) {
  if (part.node.locator.route == uia_route) part.node.locator.route += way_back;
  for (Part& inner : part.parts) add_way_back(inner, way_back);
}

}  // namespace

std::optional<CellPosition> sheet_margin(const Fetched& grid) {
  // A table's cell may happen to say "B2". Two that are each in their place do not.
  std::optional<CellPosition> earlier;
  for (const Fetched& child : grid.children) {
    const Facts facts(child.element.get());
    const std::optional<CellPosition> told =
        facts.role() == Role::DataItem ? grid_item_of(facts) : std::nullopt;
    const std::optional<CellPosition> address =
        address_in(facts.text(UIA_AutomationIdPropertyId), facts.text(UIA_NamePropertyId));
    if (!told || !address) continue;
    const CellPosition margin{told->row - address->row, told->column - address->column};
    if (std::exchange(earlier, margin) == margin && facts.is(UIA_IsValuePatternAvailablePropertyId))
      return margin;
  }
  return std::nullopt;
}

void number_rows(Part& grid, CellPosition margin) {
  const bool is_table = grid.node.role == Role::Table || grid.node.role == Role::DataGrid;
  for (Part& part : grid.parts) {
    if (part.node.role != Role::Group) number_row(part, grid.node.role == Role::List);
    // Each group counts its items from the start, and only a grid's cells count on.
    for (Part& inner : part.parts) {
      if (part.node.role == Role::Group) number_row(inner, false);
    }
  }
  if (!is_table) return;
  gather_loose_cells(grid, margin);
  for (Part& row : grid.parts) {
    if (!row.node.row || grid.node.unread == 0) continue;
    for (Part& cell : row.parts)
      add_way_back(cell, way_back_to(grid.node, {*row.node.row, cell.node.column.value_or(0)}));
    add_way_back(row, way_back_to(grid.node, {*row.node.row, 0}));
  }
}

std::optional<CellPosition> cell_on_way_back(const Node& grid, const Locator& target) {
  const std::string start = formatted("{}\t{}\t", uia_route, grid.locator.key);
  return target.route.starts_with(start) ? address_in(target.route.substr(start.size()), {})
                                         : std::nullopt;
}

}  // namespace deskhand::win
