#include "platform/linux/atspi/act/selecting.hpp"

#include <algorithm>
#include <numeric>

#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/native_id.hpp"
#include "platform/linux/atspi/read/details.hpp"

namespace deskhand::atspi {
namespace {

/// At most this many cells are asked one by one whether they are selected.
constexpr std::int32_t max_asked_cells = 3000;

CellRange one_cell(std::int32_t row, std::int32_t column) {
  return {{row, row + 1}, Span{column, column + 1}};
}

/// The cells of a sheet are named by their addresses.
std::vector<CellRange> selected_children(CallBatch& batch, const Object& sheet,
                                         const std::vector<std::int32_t>& indexes) {
  std::vector<CellRange> cells;
  for (const std::int32_t index : indexes) {
    batch.call(
        sheet, selection, "GetSelectedChild",
        [&](Reply& child) {
          batch.get(child.object(), accessible, "Name", [&](Reply& name) {
            if (const std::optional<CellRange> cell = parse_cell(name.text()))
              cells.push_back(*cell);
          });
        },
        "i", index);
  }
  batch.wait();
  return cells;
}

std::optional<std::vector<CellRange>> selected_in_sheet(CallBatch& batch, const Object& sheet) {
  // Calc makes a list of all selected cells before it gives any of them.
  constexpr std::int32_t max_listed_cells = 2'000'000;
  std::int32_t count = 0;
  batch.get(sheet, selection, "NSelectedChildren", into(count));
  batch.wait();
  if (count == 0) {
    const std::optional<CellRange> cursor = batch.quirks.find_cursor(batch, sheet);
    return cursor ? std::optional(std::vector{*cursor}) : std::nullopt;
  }
  if (count < 0 || count > max_listed_cells) return std::nullopt;
  const std::vector<CellRange> corners = selected_children(batch, sheet, {0, count - 1});
  if (corners.size() != 2) return std::nullopt;
  const CellRange box{{corners.front().rows.begin, corners.back().rows.end},
                      Span{corners.front().columns->begin, corners.back().columns->end}};
  if (std::int64_t{box.rows.size()} * box.columns->size() == count) return std::vector{box};
  if (count > max_asked_cells) return std::nullopt;
  std::vector<std::int32_t> indexes(static_cast<std::size_t>(count));
  std::iota(indexes.begin(), indexes.end(), 0);
  return selected_children(batch, sheet, indexes);
}

std::vector<CellRange> selected_in_table(CallBatch& batch, const Object& grid) {
  std::int32_t rows = 0;
  std::int32_t columns = 0;
  std::vector<CellRange> selected;
  batch.get(grid, table, "NRows", into(rows));
  batch.get(grid, table, "NColumns", into(columns));
  batch.call(grid, table, "GetSelectedRows", [&](Reply& reply) {
    if (!reply.enter('a')) return;
    while (!reply.at_end()) {
      const std::int32_t row = reply.integer();
      selected.push_back({{row, row + 1}});
    }
  });
  batch.wait();
  if (!batch.quirks.cell_toggle_selects_row || std::int64_t{rows} * columns > max_asked_cells)
    return selected;
  const std::vector<CellRange> whole_rows = selected;
  for (std::int32_t row = 0; row < rows; ++row) {
    if (std::ranges::find(whole_rows, CellRange{{row, row + 1}}) != whole_rows.end()) continue;
    for (std::int32_t column = 0; column < columns; ++column) {
      batch.call(
          grid, table, "IsSelected",
          [&selected, row, column](Reply& reply) {
            if (reply.boolean()) selected.push_back(one_cell(row, column));
          },
          "ii", row, column);
    }
  }
  batch.wait();
  return selected;
}

Interfaces interfaces_of(CallBatch& batch, const Object& object) {
  Interfaces interfaces;
  batch.call(object, accessible, "GetInterfaces", into(interfaces));
  batch.wait();
  return interfaces;
}

Object parent_of(CallBatch& batch, const Object& object) {
  Object parent;
  batch.get(object, accessible, "Parent", into(parent));
  batch.wait();
  return parent;
}

DeliveryTiming toggle(CallBatch& batch, Sender& sender, const Object& cell) {
  const std::optional<std::int32_t> index =
      find_action(fetch_action_names(batch, cell), {"toggle"});
  if (!index) throw program_refused("offers no way to select this cell");
  return sender.send(cell, action, "DoAction", "i", *index);
}

}  // namespace

std::optional<std::vector<CellRange>> selected_cells(CallBatch& batch, const Node& grid) {
  const Object object = object_of(grid.native_id);
  if (grid.traits.has(Trait::Sheet)) return selected_in_sheet(batch, object);
  if (grid.column_count == 0 || !interfaces_of(batch, object).has(Interface::Table))
    return std::nullopt;
  return selected_in_table(batch, object);
}

DeliveryTiming set_selected(CallBatch& batch, Sender& sender, const Node& item, bool is_selected) {
  const Object object = object_of(item.native_id);
  const std::optional<TableRow> row = table_row_of(item.native_id);
  DeliveryTiming delivery;
  if (row && !batch.quirks.selects_rows_by_cell) {
    delivery = sender.send(row->table, table,
                           is_selected ? "AddRowSelection" : "RemoveRowSelection", "i", row->index);
    if (!sender.was_rejected()) return delivery;
  }
  if ((row || item.column) && batch.quirks.cell_toggle_selects_row)
    return toggle(batch, sender, object);
  if (!row || batch.quirks.selects_rows_by_cell) {
    const Object container = row ? row->table : parent_of(batch, object);
    std::int32_t index = -1;
    if (row) {
      batch.call(container, table, "GetIndexAt", into(index), "ii", row->index, 0);
    } else {
      batch.call(object, accessible, "GetIndexInParent", into(index));
    }
    if (!interfaces_of(batch, container).has(Interface::Selection) || index < 0)
      throw program_refused("changes a multiple selection only for real input");
    if (!row && batch.quirks.index_for_selection != nullptr)
      index = batch.quirks.index_for_selection(batch, container, index);
    delivery = sender.send(container, selection, is_selected ? "SelectChild" : "DeselectChild", "i",
                           index);
  }
  sender.require_accepted("did not change the selection");
  return delivery;
}

DeliveryTiming select_by_toggling(CallBatch& batch, Sender& sender, const Node& item,
                                  const Object& list) {
  const Object object = object_of(item.native_id);
  std::vector<Object> others;
  batch.get(list, selection, "NSelectedChildren", [&](Reply& count) {
    for (std::int32_t index = std::min(count.integer(), max_asked_cells); index-- > 0;)
      batch.call(
          list, selection, "GetSelectedChild",
          [&](Reply& child) { others.push_back(child.object()); }, "i", index);
  });
  batch.wait();
  const bool is_selected = std::erase(others, object) > 0;
  for (const Object& other : others) sender.send(other, action, "DoAction", "i", 0);
  return is_selected ? DeliveryTiming{} : set_selected(batch, sender, item, true);
}

DeliveryTiming select_cell_alone(CallBatch& batch, Sender& sender, const Node& cell) {
  const Object object = object_of(cell.native_id);
  const Object grid = parent_of(batch, object);
  // Toggling a cell may deselect its whole row, so the selection is read again each time.
  constexpr int max_toggles = 200;
  for (int toggles = 0; toggles < max_toggles; ++toggles) {
    const std::vector<CellRange> selected = selected_in_table(batch, grid);
    if (selected.empty()) break;
    Object other;
    batch.call(grid, table, "GetAccessibleAt", into(other), "ii", selected.front().rows.begin,
               selected.front().columns.value_or(Span{}).begin);
    batch.wait();
    toggle(batch, sender, other);
    // A view that allows one selected cell keeps that cell until another cell is selected.
    if (selected_in_table(batch, grid) == selected) break;
  }
  AtspiStates atspi_states;
  batch.call(object, accessible, "GetState", into(atspi_states));
  batch.wait();
  return atspi_states.has(AtspiState::Selected) ? DeliveryTiming{} : toggle(batch, sender, object);
}

}  // namespace deskhand::atspi
