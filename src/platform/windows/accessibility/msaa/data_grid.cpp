#include "platform/windows/accessibility/msaa/data_grid.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/refusals.hpp"
#include "platform/platform.hpp"

namespace deskhand::win {
namespace {

/// Each cell takes several calls.
constexpr int max_cells_by_msaa = 1000;

bool is_selected_by_msaa(const std::optional<MsaaObject>& object) {
  return object && (object->state() & STATE_SYSTEM_SELECTED) != 0;
}

/// A row is called "Row 7", in the program's language.
int number_in_name(const MsaaObject& row) {
  std::string digits = row.name();
  std::erase_if(digits, [](char byte) { return byte < '0' || byte > '9'; });
  return static_cast<int>(parse_integer(digits.substr(0, 9)).value_or(0));
}

}  // namespace

std::optional<DataGridView> DataGridView::of_window(HWND window) {
  std::optional<MsaaObject> grid =
      is_winforms(window) ? MsaaObject::of_window(window) : std::nullopt;
  const std::optional<MsaaObject> first = grid ? grid->child(0) : std::nullopt;
  if (!grid || !first || first->role() != ROLE_SYSTEM_ROW) return std::nullopt;
  // A PropertyGrid has rows too, but its selection is one of those rows.
  const std::optional<MsaaObject> selection = grid->selection();
  if (!selection || selection->role() != ROLE_SYSTEM_GROUPING) return std::nullopt;
  return DataGridView(*std::move(grid));
}

DataGridView::DataGridView(MsaaObject grid) : grid_(std::move(grid)) {
  const auto role_at = [&](int index, int column) {
    const std::optional<MsaaObject> line = grid_.child(index);
    const std::optional<MsaaObject> cell = line ? line->child(column) : std::nullopt;
    return cell ? cell->role() : 0;
  };
  const std::optional<MsaaObject> first = grid_.child(0);
  const int count = first ? first->child_count() : 0;
  header_rows_ = role_at(0, count - 1) == ROLE_SYSTEM_COLUMNHEADER ? 1 : 0;
  header_columns_ = role_at(header_rows_, 0) == ROLE_SYSTEM_ROWHEADER ? 1 : 0;
  columns_ = count - header_columns_;
}

/// The number in a row's name starts at 0 or at 1, depending on the version of WinForms, and may
/// count hidden rows. So the number is only a guess, which the row's identity must confirm.
std::optional<int> DataGridView::index_of(const MsaaObject& wanted) const {
  const int number = number_in_name(wanted);
  for (const int index : {number - 1, number}) {
    const std::optional<MsaaObject> found = index < 0 ? std::nullopt : row(index);
    if (found && found->is_same(wanted)) return index;
  }
  return std::nullopt;
}

std::optional<std::vector<CellRange>> DataGridView::selected_cells(Heartbeat& heartbeat) const {
  const std::optional<MsaaObject> selection = grid_.selection();
  const int count = selection ? selection->child_count() : 0;
  if (!selection || count > max_cells_by_msaa) return std::nullopt;
  std::vector<CellRange> ranges;
  std::vector<MsaaObject> rows;
  int found = 0;
  for (int index = 0; index < count && found < count; ++index) {
    heartbeat.allow(unresponsive_after);
    const std::optional<MsaaObject> cell = selection->child(index);
    const std::optional<MsaaObject> line = cell ? cell->parent() : std::nullopt;
    if (!line) return std::nullopt;
    if (std::ranges::any_of(rows, [&](const MsaaObject& known) { return known.is_same(*line); }))
      continue;
    rows.push_back(*line);
    const std::optional<int> place = index_of(*line);
    if (!place) return std::nullopt;
    if (is_selected_by_msaa(line)) {
      ranges.push_back({{*place, *place + 1}});
      found += columns_;
      continue;
    }
    for (int column = 0; column < columns_; ++column) {
      heartbeat.allow(unresponsive_after);
      if (!is_selected_by_msaa(line->child(column + header_columns_))) continue;
      ranges.push_back({{*place, *place + 1}, Span{column, column + 1}});
      ++found;
    }
  }
  return ranges;
}

/// The grid drops its old selection only when its current cell changes.
HRESULT DataGridView::select_alone(const std::function<HRESULT()>& select) const {
  const HRESULT result = select();
  const std::optional<MsaaObject> selection = grid_.selection();
  const std::optional<MsaaObject> first = selection ? selection->child(0) : std::nullopt;
  if (FAILED(result) || !selection || !first) return result;
  const int count = selection->child_count();
  if (count <= (is_selected_by_msaa(first->parent()) ? columns_ : 1)) return result;
  for (int left = std::min(count, max_cells_by_msaa); left > 0; --left) {
    const std::optional<MsaaObject> cell =
        selection->child_count() > 0 ? selection->child(0) : std::nullopt;
    if (!cell || FAILED(cell->select(SELFLAG_REMOVESELECTION))) break;
  }
  return select();
}

std::function<HRESULT()> DataGridView::range_selection_call(const CellRange& range,
                                                            Heartbeat& heartbeat) const {
  const Span columns = range.columns.value_or(Span{0, columns_});
  if (std::int64_t{range.rows.size()} * columns.size() > max_cells_by_msaa)
    throw program_refused("selects cells only one by one, and the range has too many");
  std::vector<MsaaObject> cells;
  for (int index = range.rows.begin; index < range.rows.end; ++index) {
    const std::optional<MsaaObject> line = row(index);
    for (int column = columns.begin; column < columns.end; ++column) {
      heartbeat.allow(unresponsive_after);
      std::optional<MsaaObject> cell = line ? line->child(column + header_columns_) : std::nullopt;
      if (!cell) throw changed_before_sending();
      cells.push_back(*std::move(cell));
    }
  }
  return [grid = *this, cells = std::move(cells)] {
    HRESULT result = grid.select_alone([&] { return cells.front().select(SELFLAG_TAKESELECTION); });
    for (std::size_t index = 1; index < cells.size() && SUCCEEDED(result); ++index)
      result = cells[index].select(SELFLAG_ADDSELECTION);
    return result;
  };
}

}  // namespace deskhand::win
