#include "platform/linux/atspi/read/rows.hpp"

#include <algorithm>
#include <set>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/name_search.hpp"
#include "platform/linux/atspi/read/used_range.hpp"

namespace deskhand::atspi {
namespace {

/// A container with more children, or a table with more cells, is read only where it is shown.
constexpr std::int32_t max_children = 2000;
constexpr std::int32_t max_children_of_whole_container = 20'000;
constexpr std::int32_t max_rows_for_a_view = 60;
constexpr std::int64_t max_cells_for_a_view = 120;
constexpr std::int64_t max_cells_for_a_search = 3000;

/// Such a table has no objects for its rows, and makes the object of a cell only on request.
bool is_table_of_cells(const RawNode& raw, const Quirks& quirks) {
  return raw.interfaces.has(Interface::Table) && !quirks.has_items_despite_table(raw) &&
         (raw.atspi_states.has(AtspiState::ManagesDescendants) || quirks.tables_have_only_cells ||
          quirks.has_cells_named_by_address(raw));
}

/// Returns whether each request for a cell, or for a header, gives the same object.
bool has_stable_cells(const RawNode& container, const Quirks& quirks, bool headers) {
  if (quirks.stable_cells != StableCells::ExceptHeadersAndTrees)
    return quirks.stable_cells == StableCells::All;
  return !headers && !is_one_of(container.atspi_role, AtspiRole::Tree, AtspiRole::TreeTable);
}

bool is_row_role(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::ListItem, AtspiRole::TableRow);
}

bool is_searched_by_name(const RawNode& raw, const Quirks& quirks, const ReadRequest& request) {
  return !request.sought_name.empty() && quirks.lists_text_runs_as_children && raw.in_document;
}

std::set<std::int32_t> indexes_in(Span span) {
  std::set<std::int32_t> indexes;
  for (std::int32_t index = span.begin; index < span.end; ++index)
    indexes.insert(indexes.end(), index);
  return indexes;
}

}  // namespace

bool RowReader::is_needed(const RawNode& raw, const Quirks& quirks, const ReadRequest& request) {
  if (is_table_of_cells(raw, quirks) || raw.child_count > max_children) return true;
  if (quirks.recycles_rows(raw)) return raw.child_count > 0;
  const bool holds_rows =
      is_one_of(raw.atspi_role, AtspiRole::List, AtspiRole::ListBox, AtspiRole::Table) &&
      raw.visibility <= Visibility::ScrolledAway;
  return holds_rows && raw.child_count > max_rows_for_a_view &&
         (request.reach == Reach::OnScreen || request.cells ||
          is_searched_by_name(raw, quirks, request));
}

void RowReader::read() {
  if (is_table_of_cells(container_, batch_.quirks)) {
    read_table();
  } else {
    read_children();
  }
  batch_.wait();
  if (blank_cells_) blank_cells_->save();
}

Span RowReader::asked_rows() const {
  const bool is_asked = request_.cells && (!request_.target || container_.below_target);
  return is_asked ? clamped(request_.cells->rows, container_.row_count) : Span{};
}

void RowReader::prepare_sheet(const CellBlock& shown) {
  if (!request_.cells) blank_cells_.emplace(batch_, container_.object);
  if (request_.with_used_range) read_used_range(batch_, container_, shown);
  if (request_.with_merges && request_.cells && request_.cells->columns)
    covered_ = covered_cells(batch_, container_.object, {asked_rows(), *request_.cells->columns});
}

void RowReader::read_table() {
  const bool is_sheet = container_.parent != nullptr &&
                        container_.parent->atspi_role == AtspiRole::DocumentSpreadsheet;
  container_.traits.set(Trait::Sheet, is_sheet);
  container_.traits.set(Trait::TellsUnformattedNumbers, is_sheet);
  container_.traits.set(Trait::TakesPastedRows, is_sheet && batch_.quirks.takes_pasted_rows);
  container_.traits.set(Trait::TellsMerges, is_sheet);

  batch_.get(container_.object, table, "NRows", into(container_.row_count));
  batch_.get(container_.object, table, "NColumns", into(container_.column_count));
  batch_.wait();
  container_.row_count = std::max(0, container_.row_count);

  if (container_.column_count <= 0) return;

  CellBlock shown{{0, container_.row_count}, {0, container_.column_count}};
  const std::int64_t max_cells =
      request_.reach == Reach::OnScreen ? max_cells_for_a_view : max_cells_for_a_search;
  if (std::int64_t{std::max(1, container_.row_count)} * container_.column_count > max_cells)
    shown = visible_cells(batch_, container_);

  if (is_sheet) prepare_sheet(shown);

  CellProbe wanted = position_of_cell(batch_, container_, walk_.wanted_child(container_));
  if (const std::optional<CellPosition>& cell = walk_.wanted_cell_;
      cell && cell->table == container_.object)
    wanted = {cell->row, cell->column};
  std::set<std::int32_t> rows = indexes_in(request_.cells ? asked_rows() : shown.rows);
  if (wanted.row >= 0 && wanted.row < container_.row_count) rows.insert(wanted.row);
  container_.unread = static_cast<std::size_t>(container_.row_count) - rows.size();

  const std::vector<std::int32_t> columns = columns_to_read(shown.columns, wanted.column);
  if (!is_sheet && container_.atspi_role != AtspiRole::List && !request_.texts_only &&
      !batch_.quirks.has_cells_named_by_address(container_))
    read_headers(columns);
  for (const std::int32_t index : rows) {
    RawNode* row = walk_.add_child(container_, container_.object);
    if (row == nullptr) return;
    row->table_row = row->row = index;
    row->kept = true;
    row->wanted = index == wanted.row;
    row->below_target = container_.below_target;
    row->clip = container_.clip;
    if (is_sheet && !shown.rows.contains(index))
      row->visibility = std::max(row->visibility, Visibility::ScrolledAway);
    for (const std::int32_t column : columns) {
      if (!is_sheet) {
        read_cell(*row, column);
        continue;
      }
      // A formula can have an empty result.
      const bool is_asked = (request_.cells && request_.cells->columns && !request_.texts_only) ||
                            request_.with_formulas || request_.with_textless_formulas ||
                            covered_.contains({index, column});
      const bool is_wanted = is_asked || (row->wanted && column == wanted.column);
      const auto read_it = [this, row, column, is_shown = shown.columns.contains(column),
                            is_wanted] { read_sheet_cell(*row, column, is_shown, is_wanted); };
      if (blank_cells_ && !is_wanted) {
        blank_cells_->unless_blank(index, column, read_it);
      } else {
        read_it();
      }
    }
  }
}

std::vector<std::int32_t> RowReader::columns_to_read(Span shown, std::int32_t wanted) const {
  const std::optional<Span> asked = request_.cells ? request_.cells->columns : std::nullopt;
  // Outside a sheet, the rest of a row is part of the identity of each cell, so it must be read.
  const bool only_asked = asked && (request_.texts_only || container_.traits.has(Trait::Sheet));
  std::set<std::int32_t> columns = indexes_in(only_asked ? Span{} : shown);
  columns.merge(indexes_in(clamped(asked.value_or(Span{}), container_.column_count)));
  if (wanted >= 0 && wanted < container_.column_count) columns.insert(wanted);
  return {columns.begin(), columns.end()};
}

// A program answers in the order of the calls, so the headers are added from left to right.
void RowReader::read_headers(const std::vector<std::int32_t>& columns) {
  for (const std::int32_t column : columns) {
    batch_.call(
        container_.object, table, "GetColumnHeader",
        [this, column](Reply& reply) {
          RawNode* header = walk_.visit_child(container_, reply.object());
          if (header == nullptr) return;
          header->column = column;
          if (!has_stable_cells(container_, batch_.quirks, true))
            header->alias = CellPosition{container_.object, -1, column}.key();
        },
        "i", column);
    if (batch_.quirks.headers_share_one_widget) batch_.wait();
  }
  batch_.wait();
}

RawNode* RowReader::add_text_cell(RawNode& row, const Object& object, std::int32_t column) {
  RawNode* cell = walk_.add_child(row, object);
  if (cell == nullptr) return nullptr;
  cell->atspi_role = AtspiRole::TableCell;
  cell->atspi_states = {AtspiState::Enabled};
  cell->column = column;
  cell->kept = true;
  return cell;
}

void RowReader::read_cell(RawNode& row, std::int32_t column) {
  const auto visit = [this, &row, column](const Object& object) {
    RawNode* cell = walk_.visit_child(row, object);
    if (cell == nullptr) return;
    cell->column = column;
    if (!has_stable_cells(container_, batch_.quirks, false))
      cell->alias = CellPosition{container_.object, row.row.value_or(0), column}.key();
  };
  batch_.call(
      container_.object, table, "GetAccessibleAt",
      [this, &row, column, visit](Reply& reply) {
        const Object object = reply.object();
        if (!request_.texts_only || batch_.quirks.has_cells_named_by_address(container_)) {
          visit(object);
          return;
        }
        // Most cells are named after their text, and those cells need no further call.
        batch_.get(object, accessible, "Name", [this, &row, column, visit, object](Reply& name) {
          const std::string content = name.text();
          if (content.empty()) {
            visit(object);
          } else if (RawNode* cell = add_text_cell(row, object, column)) {
            cell->name = content;
          }
        });
      },
      "ii", row.row.value_or(0), column);
}

/// A screen shows a thousand cells, so an empty cell gets only two calls and no node.
void RowReader::read_sheet_cell(RawNode& row, std::int32_t column, bool is_shown, bool is_wanted) {
  const auto keep = [this, &row, column, is_shown](const Object& object, std::string content) {
    RawNode* cell = add_text_cell(row, object, column);
    if (cell == nullptr) return;
    cell->alias = CellPosition{container_.object, row.row.value_or(0), column}.key();
    cell->name = address_of(row.row.value_or(0), column);
    cell->content = std::move(content);
    cell->traits.set(Trait::UnderMergedCell, covered_.contains({row.row.value_or(0), column}));
    if (!is_shown) cell->visibility = std::max(cell->visibility, Visibility::ScrolledAway);
    if (cell->content == "" && (request_.with_textless_formulas || row.wanted)) {
      batch_.call(object, accessible, "GetAttributes", [cell](Reply& reply) {
        cell->traits.set(Trait::FormulaWithoutText, has_formula(reply));
      });
    }
    if (request_.texts_only) return;
    batch_.call(object, accessible, "GetState", into(cell->atspi_states));
    cell->is_self_drawn = true;
    if (request_.exact_bounds && cell->visibility == Visibility::OnScreen)
      batch_.call(object, component, "GetExtents", into(cell->extents), "u",
                  batch_.program.coordinates());
  };
  batch_.call(
      container_.object, table, "GetAccessibleAt",
      [this, &row, column, keep, is_wanted](Reply& reply) {
        const Object object = reply.object();
        batch_.call(
            object, text, "GetText",
            [this, &row, column, keep, is_wanted, object](Reply& answer) {
              if (answer.failed()) return;
              std::string content = answer.text();
              if (is_wanted || !content.empty()) {
                if (blank_cells_) blank_cells_->forget(row.row.value_or(0), column);
                keep(object, std::move(content));
              } else if (blank_cells_) {
                blank_cells_->remember(row.row.value_or(0), column, object);
              }
            },
            "ii", 0, -1);
      },
      "ii", row.row.value_or(0), column);
}

void RowReader::visit_indexes(Span indexes) {
  for (const std::int32_t index : indexes_in(clamped(indexes, container_.child_count))) {
    if (!children_.emplace(index, nullptr).second) continue;
    batch_.call(
        container_.object, accessible, "GetChildAtIndex",
        [this, index](Reply& reply) {
          children_[index] = walk_.visit_child(container_, reply.object());
        },
        "i", index);
  }
  batch_.wait();
}

void RowReader::spread_over_screen(std::int32_t seed) {
  constexpr std::int32_t stride = 8;
  constexpr std::int32_t max_on_screen = 400;

  const auto is_shown = [&](std::int32_t index) {
    return children_.at(index) != nullptr &&
           children_.at(index)->visibility == Visibility::OnScreen;
  };
  const auto any_shown = [&](Span span) { return std::ranges::any_of(indexes_in(span), is_shown); };
  Span read = clamped({seed - stride, seed + std::min(stride, container_.child_count - seed)},
                      container_.child_count);
  for (bool grows = true; grows && read.size() < max_on_screen;) {
    visit_indexes(read);
    // A page may hide a row between the rows that it shows, so two rows at each end are tested.
    const bool up = read.begin > 0 && any_shown({read.begin, std::min(read.end, read.begin + 2)});
    const bool down = read.end < container_.child_count &&
                      any_shown({std::max(read.begin, read.end - 2), read.end});
    if (up) read.begin = std::max(0, read.begin - stride);
    if (down) read.end += std::min(stride, container_.child_count - read.end);
    grows = up || down;
  }
}

RowNumbering RowReader::number_rows() {
  // The first child is often a caption, or a row of headers that stays at the top.
  visit_indexes({0, 2});
  if (!request_.cells && children_.contains(1) && children_[1] != nullptr &&
      children_[1]->visibility == Visibility::OnScreen)
    spread_over_screen(0);
  const auto is_not_a_row = [](const auto& child) {
    return child.second != nullptr && child.second->atspi_role != AtspiRole::Invalid &&
           !is_row_role(child.second->atspi_role);
  };
  if (std::any_of(std::next(children_.begin()), children_.end(), is_not_a_row)) return {};
  const std::int32_t captions = is_not_a_row(*children_.begin()) ? 1 : 0;
  container_.row_count = container_.child_count - captions;
  return {-captions, {captions, container_.child_count}};
}

void RowReader::visit_sought_rows() {
  const std::optional<std::set<std::int32_t>> indexes =
      container_.row_count > 0
          ? children_that_may_hold(batch_, container_.object, request_.sought_name)
          : std::nullopt;
  if (indexes) {
    for (const std::int32_t index : *indexes) visit_indexes({index, index + 1});
    container_.traits.set(Trait::UnreadRowsLackName);
  } else if (container_.child_count <= max_children) {
    visit_indexes({0, container_.child_count});
  }
}

void RowReader::read_children() {
  const bool recycles = batch_.quirks.recycles_rows(container_);
  if (recycles || !request_.cells) spread_over_screen(find_visible_child(batch_, container_));
  // In a recycling list, the hit test finds nothing in a row that has never been read.
  const bool shows_none = std::ranges::none_of(children_, [](const auto& row) {
    return row.second != nullptr && row.second->visibility == Visibility::OnScreen;
  });
  if (recycles && (shows_none || (request_.reach != Reach::OnScreen && !request_.cells)))
    visit_indexes({0, std::min(container_.child_count, max_children)});
  const RowNumbering numbering =
      recycles ? batch_.quirks.number_recycled_rows(batch_, container_, children_) : number_rows();
  if (request_.whole_containers && !recycles && container_.row_count == 0 &&
      container_.child_count <= max_children_of_whole_container)
    visit_indexes({0, container_.child_count});
  if (is_searched_by_name(container_, batch_.quirks, request_)) visit_sought_rows();
  const Span asked = asked_rows();
  visit_indexes({std::max(asked.begin - numbering.shift, numbering.indexes.begin),
                 std::min(asked.end - numbering.shift, numbering.indexes.end)});
  if (const Object wanted = walk_.wanted_child(container_); !wanted.is_null()) {
    std::int32_t index = -1;
    batch_.call(wanted, accessible, "GetIndexInParent", into(index));
    batch_.wait();
    if (RawNode* child = walk_.visit_child(container_, wanted))
      children_[children_.contains(index) && children_[index] != nullptr ? -1 : index] = child;
    batch_.wait();
  }
  container_.children.clear();
  for (const auto& [index, child] : children_) {
    if (child == nullptr) continue;
    if (numbering.indexes.contains(index)) child->row = index + numbering.shift;
    container_.children.push_back(child);
  }
  const auto total = std::max(static_cast<std::size_t>(container_.row_count),
                              container_.unread + static_cast<std::size_t>(container_.child_count));
  container_.unread = total - std::min(total, container_.children.size());
}

}  // namespace deskhand::atspi
