#include "platform/windows/accessibility/uia/selection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/msaa/data_grid.hpp"
#include "platform/windows/accessibility/selection_errors.hpp"
#include "platform/windows/accessibility/uia/calls.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"
#include "platform/windows/accessibility/win32/control_structures.hpp"
#include "platform/windows/accessibility/win32/selection.hpp"

namespace deskhand::win {
namespace {

using SelectionItem = IUIAutomationSelectionItemPattern;

/// Each item takes a request of its own.
constexpr int max_items_by_pattern = 1000;

/// Returns nothing if the container does not report its selection.
std::optional<std::vector<UiaElement>> selected_elements(IUIAutomationElement* container) {
  const auto pattern = pattern_of<IUIAutomationSelectionPattern>(container, UIA_SelectionPatternId);
  Com<IUIAutomationElementArray> array;
  if (!pattern || FAILED(pattern->GetCurrentSelection(out(array)))) return std::nullopt;
  return elements_of(array.get());
}

bool has_only_one_selected(IUIAutomationElement* container) {
  const auto pattern = container == nullptr ? nullptr
                                            : pattern_of<IUIAutomationSelectionPattern>(
                                                  container, UIA_SelectionPatternId);
  BOOL allows_several = TRUE;
  return pattern && SUCCEEDED(pattern->get_CurrentCanSelectMultiple(&allows_several)) &&
         allows_several == FALSE;
}

/// Returns the row or the cell that a selected element is. The element has its children cached.
std::optional<CellRange> place_of_item(IUIAutomationElement* item, const Node& grid,
                                       const GridLayout& layout) {
  const CachedProperties properties(item);
  const auto whole_row = [](std::int32_t row) { return CellRange{{row, row + 1}}; };
  if (grid.role == Role::List && properties.role() == Role::ListItem) {
    const int position = properties.integer(UIA_PositionInSetPropertyId);
    return position > 0 && grid.row_count > 0 ? std::optional(whole_row(position - 1))
                                              : std::nullopt;
  }
  Com<IUIAutomationElementArray> children;
  item->GetCachedChildren(out(children));
  for (const UiaElement& child : elements_of(children.get())) {
    if (const auto cell = grid_item_of(CachedProperties(child.get())))
      return whole_row(cell->row - layout.margin.row);
  }
  const std::optional<CellPosition> cell = grid_item_of(properties);
  const std::optional<std::int32_t> column =
      cell ? layout.shown_column(cell->column) : std::nullopt;
  if (!cell || !column) return std::nullopt;
  return CellRange{whole_row(cell->row - layout.margin.row).rows, Span{*column, *column + 1}};
}

/// A WinForms grid has no SelectionItem pattern. Taking the selection makes a row current, and
/// adding selects the row.
std::function<HRESULT()> legacy_selection_call(const KeptElement& item, Operation operation) {
  IUIAutomationElement* element = item.element.get();
  if (operation == Operation::RemoveFromSelection)
    return legacy_select_call(element, SELFLAG_REMOVESELECTION);
  std::function<HRESULT()> add = legacy_select_call(element, SELFLAG_ADDSELECTION);
  if (operation == Operation::AddToSelection) return add;
  return [select = in_sequence(legacy_select_call(element, SELFLAG_TAKESELECTION), std::move(add)),
          grid = DataGridView::of_window(item.host)] {
    return grid ? grid->select_alone(select) : select();
  };
}

/// In a WinForms list view, Select only adds to the selection, and RemoveFromSelection does
/// nothing. Returns a call that sends messages in those two cases, and otherwise an empty call.
std::function<HRESULT()> list_view_selection_call(const KeptElement& item, const Node& node,
                                                  Operation operation) {
  if (operation == Operation::AddToSelection || !is_winforms(item.host)) return {};
  const Control list{item.host, Deadline(time_for_request)};
  if (control_kind(list) != ControlKind::ListView ||
      (operation == Operation::Select &&
       (has_style(list.handle, LVS_SINGLESEL) || list.ask(LVM_GETSELECTEDCOUNT) == 0)))
    return {};
  // An item that the program has not named has its index in its id.
  constexpr std::string_view prefix = "ListViewItem-";
  const std::string id = CachedProperties(item.element.get()).text(UIA_AutomationIdPropertyId);
  std::optional<std::int64_t> index = node.row;
  if (id.starts_with(prefix)) index = parse_integer(id.substr(prefix.size()));
  if (!index) throw program_refused("does not tell which row of its list this item is");
  return [list, operation, row = static_cast<std::int32_t>(*index)] {
    Sender sender;
    select_rows(sender, list, ControlKind::ListView, {row, row + 1}, operation);
    return S_OK;
  };
}

/// Returns the patterns that select the range's cells in one row. A grid that selects whole rows
/// has the pattern only on the row.
std::vector<Com<SelectionItem>> items_in_row(IUIAutomationGridPattern& grid, int row,
                                             const std::vector<int>& columns, bool is_whole_row,
                                             const Automation& automation, Heartbeat& heartbeat) {
  std::vector<Com<SelectionItem>> items;
  for (const int column : columns) {
    heartbeat.allow(unresponsive_after);
    UiaElement cell;
    check(grid.GetItem(row, column, out(cell)), "ask for a cell");
    if (!cell) throw program_refused("does not give the cells of that range");
    if (auto item = pattern_of<SelectionItem>(cell.get(), UIA_SelectionItemPatternId)) {
      items.push_back(std::move(item));
      continue;
    }
    Com<IUIAutomationTreeWalker> walker;
    UiaElement parent;
    automation.core->get_ControlViewWalker(out(walker));
    if (walker)
      walker->GetParentElementBuildCache(cell.get(), automation.element_alone.get(), out(parent));
    auto whole =
        parent ? pattern_of<SelectionItem>(parent.get(), UIA_SelectionItemPatternId) : nullptr;
    if (!whole) throw program_refused("offers no way to select these cells");
    if (!is_whole_row) throw selects_whole_rows();
    items.push_back(std::move(whole));
    break;
  }
  return items;
}

}  // namespace

std::optional<std::vector<CellRange>> selected_cells_of(const KeptElement& grid, const Node& node,
                                                        const Automation& automation,
                                                        Heartbeat& heartbeat) {
  heartbeat.allow(time_for_request);
  if (const auto view = DataGridView::of_window(CachedProperties(grid.element.get()).handle()))
    return view->selected_cells(heartbeat);
  if (node.role == Role::Tree || !automation.with_children) return std::nullopt;
  const auto selected = selected_elements(grid.element.get());
  if (!selected || std::ssize(*selected) > max_items_by_pattern) return std::nullopt;
  std::vector<CellRange> ranges;
  for (const UiaElement& item : *selected) {
    heartbeat.allow(unresponsive_after);
    // A virtual row that is scrolled away has no properties. Realizing it would scroll the list.
    UiaElement cached;
    item->BuildUpdatedCache(automation.with_children.get(), out(cached));
    const auto place = cached ? place_of_item(cached.get(), node, grid.layout) : std::nullopt;
    if (!place) return std::nullopt;
    // A sheet's headers lie before its first row and column.
    if (place->rows.begin >= 0 && place->columns.value_or(Span{}).begin >= 0)
      ranges.push_back(*place);
  }
  // WPF lists a selected row, and each of its cells too.
  const std::vector<CellRange> all = ranges;
  std::erase_if(ranges, [&](const CellRange& range) {
    return range.columns && std::ranges::find(all, CellRange{range.rows}) != all.end();
  });
  return ranges;
}

std::function<HRESULT()> item_selection_call(const KeptElement& item, const Node& node,
                                             Operation operation) {
  IUIAutomationElement* element = item.element.get();
  const CachedProperties properties(element);
  if (!properties.is(UIA_IsSelectionItemPatternAvailablePropertyId))
    return legacy_selection_call(item, operation);
  if (operation == Operation::AddToSelection && has_only_one_selected(item.container)) {
    const auto selected = selected_elements(item.container);
    if (selected && !selected->empty()) throw has_single_selection();
  }
  if (std::function<HRESULT()> call = list_view_selection_call(item, node, operation)) return call;
  // The row is scrolled into view first, because a virtual list discards a row that stays out of
  // view, and because a person should see the selection.
  if (const auto row =
          properties.is(UIA_IsOffscreenPropertyId)
              ? pattern_of<IUIAutomationScrollItemPattern>(element, UIA_ScrollItemPatternId)
              : nullptr)
    row->ScrollIntoView();
  // A click on an option also closes its list, and WPF's Select does not.
  const std::shared_ptr<IUIAutomationExpandCollapsePattern> list =
      item.combo_box == nullptr ? nullptr
                                : pattern_of<IUIAutomationExpandCollapsePattern>(
                                      item.combo_box, UIA_ExpandCollapsePatternId);
  return call_on<SelectionItem>(element, UIA_SelectionItemPatternId, [list, operation](auto& own) {
    if (operation == Operation::AddToSelection) return own.AddToSelection();
    if (operation == Operation::RemoveFromSelection) return own.RemoveFromSelection();
    const HRESULT result = own.Select();
    if (SUCCEEDED(result) && list) list->Collapse();
    return result;
  });
}

std::function<HRESULT()> range_selection_call(const KeptElement& grid, const Node& node,
                                              const CellRange& range, const Automation& automation,
                                              Heartbeat& heartbeat) {
  IUIAutomationElement* element = grid.element.get();
  if (const auto view = DataGridView::of_window(CachedProperties(element).handle()))
    return view->range_selection_call(range, heartbeat);
  const Span columns = range.columns.value_or(Span{0, node.column_count});
  const std::int64_t count = std::int64_t{range.rows.size()} * columns.size();
  // In a spreadsheet each added cell would be an area of its own, which most commands refuse.
  if (count > (node.traits.has(Trait::Sheet) ? 1 : max_items_by_pattern))
    throw program_refused("cannot be asked to select a range of that size");
  const auto pattern = pattern_of<IUIAutomationGridPattern>(element, UIA_GridPatternId);
  if (!pattern || count == 0) throw program_refused("does not give the cells of that range");
  std::vector<int> native_columns;
  for (std::int32_t column = columns.begin; column < columns.end; ++column) {
    const std::optional<std::int32_t> native = grid.layout.native_column(column);
    if (!native) throw program_refused("does not give the cells of that range");
    native_columns.push_back(*native);
  }
  const auto items = std::make_shared<std::vector<Com<SelectionItem>>>();
  const bool is_whole_row = columns.size() >= grid.layout.shown_column_count(node.column_count);
  for (std::int32_t row = range.rows.begin; row < range.rows.end; ++row) {
    std::ranges::move(items_in_row(*pattern, row + grid.layout.margin.row, native_columns,
                                   is_whole_row, automation, heartbeat),
                      std::back_inserter(*items));
  }
  if (items->size() > 1 && has_only_one_selected(element)) throw has_single_selection();
  return [items] {
    HRESULT result = items->front()->Select();
    for (std::size_t index = 1; index < items->size() && SUCCEEDED(result); ++index)
      result = (*items)[index]->AddToSelection();
    return result;
  };
}

}  // namespace deskhand::win
