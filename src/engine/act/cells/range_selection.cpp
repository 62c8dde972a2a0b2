#include "engine/act/cells/range_selection.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/perform.hpp"
#include "engine/act/scrolling.hpp"
#include "engine/read/row_scan.hpp"
#include "engine/read/selection.hpp"
#include "engine/refs/refs.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

void click_cell(Session& session, const ResolvedTarget& grid, std::int32_t row, std::int32_t column,
                const Gesture& gesture) {
  ResolvedTarget cell = cell_at(session, grid, row, column);
  if (cell.control().states.has(State::Offscreen)) {
    reveal(session, cell);
    cell = cell_at(session, grid, row, column);
  }
  click_on(session, cell, gesture);
}

/// A grid that selects whole rows reports no columns.
bool is_same_range(const ResolvedTarget& grid, const CellRange& selected, const CellRange& wanted) {
  const Span all{0, grid.control().column_count};
  return selected.rows == wanted.rows &&
         selected.columns.value_or(all) == wanted.columns.value_or(all);
}

}  // namespace

CellRange place_of_cell(const ResolvedTarget& cell) {
  const Tree& tree = cell.snapshot.tree();
  const NodeIndex grid = tree.enclosing(cell.node, collection_roles);
  for (const IndexedNode& row :
       grid == no_node ? std::vector<IndexedNode>() : rows_of(tree, grid)) {
    for (const IndexedNode& each : cells_of(cell.snapshot.named, row.node)) {
      if (tree.is_within(cell.node, each.node))
        return {{row.place, row.place + 1}, Span{each.place, each.place + 1}};
    }
  }
  throw Error(Code::BadArgument, formatted("{} is not a cell", short_label(cell.element())),
              "name a cell, as in cell:A2");
}

ResolvedTarget cell_at(Session& session, const ResolvedTarget& grid, std::int32_t row,
                       std::int32_t column) {
  ResolvedTarget part =
      with_cells(session, grid, {{row, row + 1}, Span{column, column + 1}}, false);
  for (const IndexedNode& line : consecutive_rows(part, {row, row + 1})) {
    const std::vector<IndexedNode> cells = cells_of(part.snapshot.named, line.node);
    const auto cell = std::ranges::find(cells, column, &IndexedNode::place);
    if (cell == cells.end()) break;
    part.node = cell->node;
    part.ref = issue_ref(session, part.snapshot, part.node).ref;
    return part;
  }
  throw Error(Code::NotFound,
              formatted("{} has no cell {}", short_label(grid.element()), address_of(row, column)),
              "`snapshot` shows the size of the grid");
}

SentAction select_cells(Session& session, const ResolvedTarget& grid, const CellRange& range) {
  const Span columns = range.columns.value_or(Span{0, 1});
  // This proves that the range lies in the grid.
  cell_at(session, grid, range.rows.end - 1, columns.end - 1);
  std::optional<std::vector<CellRange>> selected;
  const auto is_selected = [&] {
    selected = selected_ranges(session, grid);
    return selected && selected->size() == 1 && is_same_range(grid, selected->front(), range);
  };
  if (is_selected()) return {};
  SentAction sent{.via = Via::Select, .has_changed = true};
  try {
    sent.delivery = perform(session, grid, Operation::SelectCells, to_string(range));
  } catch (const Error& error) {
    if (error.code != Code::NotInvokable || !is_headed(session)) throw;
    sent.via = Via::Pointer;
    click_cell(session, grid, range.rows.begin, columns.begin, {});
    click_cell(session, grid, range.rows.end - 1, columns.end - 1,
               {.modifiers = {NamedKey::Shift}});
  }
  if (poll_until(session, [&] { return is_selected() || !selected; })) {
    if (!selected) session.notes.emplace_back("the program does not tell which cells are selected");
    return sent;
  }
  throw Error(
      Code::Failed,
      formatted("{} has {} selected, and not {}", short_label(grid.element()),
                selected->empty() ? "nothing" : to_string(selected->front()), to_string(range)),
      "the grid may allow only one cell or whole rows to be selected, or has merged cells there")
      .after_delivery();
}

}  // namespace deskhand
