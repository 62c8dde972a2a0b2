// The quirks of the lists and grids of GTK 4. gtk4.cpp explains the versions.

#include <algorithm>
#include <cmath>

#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/act/scroll.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/toolkits/gtk4.hpp"

namespace deskhand::atspi::gtk4 {
namespace {

/// Returns whether this is a list, column or grid view. A list box cannot scroll by itself, so its
/// parent is a viewport.
bool is_list_view(const RawNode& list) {
  return list.parent != nullptr && is_one_of(list.atspi_role, AtspiRole::List, AtspiRole::Table) &&
         is_one_of(list.parent->atspi_role, AtspiRole::ScrollPane, AtspiRole::TreeTable);
}

/// A list view reports neither its length nor its row numbers. Where all rows have the same height,
/// both follow from the scroll bar.
RowNumbering number_rows_by_scroll_bar(CallBatch& batch, RawNode& list,
                                       const ChildrenByIndex& children) {
  const std::int32_t count = list.child_count;
  std::vector<std::pair<std::int32_t, int>> shown;
  for (const auto& [index, row] : children) {
    if (row != nullptr && row->extents && row->visibility == Visibility::OnScreen)
      shown.emplace_back(index, row->extents->y);
  }
  const std::optional<ScrollPosition> position = scroll_position(batch, list.object);
  if (shown.size() < 2 || !position || !list.extents) return {};
  const auto& [first, top] = shown.front();
  // In a grid, several items share a line and its height.
  const auto last = std::ranges::max_element(shown, {}, [](const auto& row) { return row.second; });
  const double row_height =
      static_cast<double>(last->second - top) / std::max(1, last->first - first);
  if (row_height < 1) return {};
  // In 4.8 and 4.18 the bar's maximum is the whole height. Other scroll bars end one page before.
  const double with_page = position->maximum + list.extents->height;
  const bool ends_before_page =
      std::fmod(position->maximum, row_height) != 0 && std::fmod(with_page, row_height) == 0;
  const double rows = (ends_before_page ? with_page : position->maximum) / row_height;
  list.unread = std::max(list.unread, static_cast<std::size_t>(std::clamp(rows - count, 0.0, 1e9)));
  const bool is_even = std::ranges::all_of(shown, [&](const auto& row) {
    return row.second == shown.front().second + ((row.first - shown.front().first) * row_height);
  });
  if (!is_even || rows != std::floor(rows) || rows < count || rows > last_row) return {};
  list.row_count = static_cast<std::int32_t>(rows);
  list.traits.set(Trait::RowsOnDemand);
  const auto shift = static_cast<std::int32_t>(
                         std::floor((position->current + top - list.extents->y) / row_height)) -
                     first;
  // The list also keeps the focused row and the selected row, however far away they are. Those rows
  // come first or last among the children, so the numbers at both ends are not certain.
  constexpr std::int32_t max_distant_rows = 10;
  const std::int32_t begin = shift == 0 ? 0 : std::min(first, max_distant_rows);
  const std::int32_t end = shift + count == list.row_count
                               ? count
                               : std::max(shown.back().first + 1, count - max_distant_rows);
  return {shift, {begin, end}};
}

/// Returns whether the list has more than `count` rows as widgets. The Selection interface counts
/// the rows that are not shown, which are no children in 4.18, and fails beyond the last row.
bool has_more_widgets_than(CallBatch& batch, const Object& list, std::int32_t count) {
  bool exists = false;
  batch.call(
      list, selection, "IsChildSelected", [&](Reply& reply) { exists = !reply.failed(); }, "i",
      count);
  batch.wait();
  return exists;
}

bool is_item_role(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::ListItem, AtspiRole::TableRow, AtspiRole::TableCell);
}

/// A list view has widgets for about 200 rows, so a list with fewer widgets is complete.
RowNumbering number_rows_of_short_or_long_list(CallBatch& batch, RawNode& list,
                                               const ChildrenByIndex& children) {
  constexpr std::int32_t max_list_items = 200;
  if (list.child_count >= max_list_items) return number_rows_by_scroll_bar(batch, list, children);
  // The header of a section is a child too, and so is a popover.
  const auto others = std::ranges::count_if(children, [](const auto& child) {
    return child.second != nullptr && child.second->kept && !is_item_role(child.second->atspi_role);
  });
  if (has_more_widgets_than(batch, list.object,
                            list.child_count - static_cast<std::int32_t>(others))) {
    list.unread = 1;
    return number_rows_by_scroll_bar(batch, list, children);
  }
  list.row_count = list.child_count;
  return {0, {0, list.child_count}};
}

/// `SelectChild` counts the rows that are not shown and no headers, and `GetIndexInParent` does the
/// opposite (4.18). The index is certain only if no such row can come before the row.
std::int32_t index_among_all_rows(CallBatch& batch, const Object& list, std::int32_t index) {
  std::vector<Object> children;
  batch.call(list, accessible, "GetChildren", [&](Reply& reply) { children = reply.objects(); });
  batch.wait();
  std::vector<AtspiRole> atspi_roles(children.size());
  for (std::size_t child = 0; child < children.size(); ++child)
    batch.call(children[child], accessible, "GetRole", into(atspi_roles[child]));
  const bool is_view =
      find_action(fetch_action_names(batch, list), {"list.select-all"}).has_value();
  const auto rows_before = [&](std::ptrdiff_t end) {
    return static_cast<std::int32_t>(
        std::count_if(atspi_roles.begin(),
                      atspi_roles.begin() + std::min(end, std::ssize(atspi_roles)), is_item_role));
  };
  if (has_more_widgets_than(batch, list, rows_before(std::ssize(atspi_roles)))) {
    const std::optional<ScrollPosition> position =
        is_view ? scroll_position(batch, list) : std::nullopt;
    if (!position || position->maximum == 0 || position->current != 0)
      throw program_refused("does not tell the place of this row in its list");
  }
  return rows_before(index);
}

/// A grid view or a flow box is a table that has cells and no rows. Each cell is an item, and a
/// program may give the content of an item the role of a cell too, as Nautilus does.
void turn_grid_into_list(std::deque<RawNode>& raw_nodes) {
  for (RawNode& raw : raw_nodes) {
    if (raw.atspi_role != AtspiRole::TableCell || raw.parent == nullptr) continue;
    if (raw.parent->atspi_role == AtspiRole::ListItem) {
      raw.atspi_role = AtspiRole::Filler;
      if (raw.name == raw.parent->name) raw.name.clear();
    } else if (is_one_of(raw.parent->atspi_role, AtspiRole::Table, AtspiRole::List)) {
      raw.atspi_role = AtspiRole::ListItem;
      raw.parent->atspi_role = AtspiRole::List;
    }
  }
}

/// The titles of a column view are plain boxes in a row above the list (4.18).
void give_column_titles_their_role(std::deque<RawNode>& raw_nodes) {
  for (RawNode& raw : raw_nodes) {
    const RawNode* row = raw.parent;
    if (row != nullptr && row->atspi_role == AtspiRole::TableRow && row->parent != nullptr &&
        row->parent->atspi_role == AtspiRole::TreeTable && raw.atspi_role == AtspiRole::Filler)
      raw.atspi_role = AtspiRole::ColumnHeader;
  }
}

/// Selecting a row of a list box does not emit `row-activated`, which a click emits (4.18).
void mark_row_of_list_box(const RawNode& raw, Node& node) {
  if (node.role == Role::ListItem && !is_list_view(*raw.parent))
    node.traits.set(Trait::ToggleSkipsCommand);
}

}  // namespace

void add_list_quirks(Quirks& quirks, Version version) {
  quirks.stable_cells = StableCells::All;
  quirks.recycles_rows = is_list_view;
  quirks.number_recycled_rows = number_rows_of_short_or_long_list;
  quirks.walk_fixes.push_back(turn_grid_into_list);
  quirks.walk_fixes.push_back(give_column_titles_their_role);
  quirks.node_fixes.push_back(mark_row_of_list_box);
  // In 4.8 every row that has a widget is a child.
  if (version >= Version{4, 10}) quirks.index_for_selection = index_among_all_rows;
}

}  // namespace deskhand::atspi::gtk4
