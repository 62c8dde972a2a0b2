// Fetches rows of big lists and grids: the rows on screen, and rows by name or by number.
#include <algorithm>
#include <set>
#include <utility>

#include "platform/windows/accessibility/uia/fetch/conditions.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"
#include "platform/windows/accessibility/uia/scrolling.hpp"
#include "platform/windows/accessibility/win32/items.hpp"
#include "platform/windows/accessibility/win32/scrolling.hpp"

namespace deskhand::win {
namespace {

bool is_row(const CachedProperties& properties) {
  return row_roles.has(properties.role()) || properties.role() == Role::Custom ||
         properties.get<double>(UIA_GridItemRowPropertyId);
}

/// Returns the row's number in its grid, which its cells report.
std::optional<int> grid_row_of(const FetchedElement& row) {
  for (const FetchedElement& cell : row.children) {
    if (const auto number = cell.properties().get<double>(UIA_GridItemRowPropertyId))
      return static_cast<int>(*number);
  }
  return std::nullopt;
}

}  // namespace

bool is_header_row(const FetchedElement& row) {
  return !row.children.empty() && std::ranges::all_of(row.children, [](const FetchedElement& cell) {
    return Roles{Role::Header, Role::HeaderItem}.has(cell.properties().role());
  });
}

bool Fetcher::is_big(const CachedProperties& properties) {
  const bool for_view = request_.reach == Reach::OnScreen;
  if (const Control native{properties.handle(), heartbeat_.deadline()};
      native.handle != nullptr && collection_roles.has(properties.role())) {
    if (const auto known = is_long_list_.find(native.handle); known != is_long_list_.end())
      return known->second;
    const ControlKind kind = control_kind(native);
    if (kind != ControlKind::Other)
      return is_long_list_[native.handle] = is_long_list(native, kind);
  }
  if (properties.is(UIA_IsGridPatternAvailablePropertyId)) {
    return std::int64_t{properties.integer(UIA_GridRowCountPropertyId)} *
               std::max(1, properties.integer(UIA_GridColumnCountPropertyId)) >
           (for_view ? 400 : 3000);
  }
  if (!collection_roles.has(properties.role())) return false;
  // The view size is the percentage of the rows that are on screen.
  const std::optional<double> shown = properties.get<double>(UIA_ScrollVerticalViewSizePropertyId);
  if (shown) return *shown < (for_view ? 10 : 2);
  return properties.role() == Role::Table || properties.role() == Role::DataGrid;
}

/// Returns a row at or a little above the top of a grid's view, because rows can differ in height.
std::optional<int> Fetcher::estimated_top_row(const CachedProperties& grid) {
  if (!grid.is(UIA_IsGridPatternAvailablePropertyId)) return std::nullopt;
  std::optional<double> above;
  if (const auto scrolled = grid.get<double>(UIA_ScrollVerticalScrollPercentPropertyId)) {
    const double shown = grid.get<double>(UIA_ScrollVerticalViewSizePropertyId).value_or(0) / 100;
    above = std::clamp(1 - shown, 0.0, 1.0) * std::clamp(*scrolled, 0.0, 100.0) / 100;
  } else if (const Control native{grid.handle(), heartbeat_.deadline()}; native.handle != nullptr) {
    above = share_scrolled_away(native);
  }
  if (!above) return std::nullopt;
  return std::max(0, static_cast<int>(grid.integer(UIA_GridRowCountPropertyId) * *above) - 2);
}

/// If the grid's children are cells, this returns the row's first cell.
UiaElement Fetcher::row_of_grid(IUIAutomationElement* grid, int row,
                                IUIAutomationTreeWalker& walker) {
  allow_next_request();
  UiaElement cell;
  UiaElement parent;
  if (const auto pattern = pattern_of<IUIAutomationGridPattern>(grid, UIA_GridPatternId))
    pattern->GetItem(row, 0, out(cell));
  if (cell)
    walker.GetParentElementBuildCache(cell.get(), automation_.element_alone.get(), out(parent));
  if (!parent) return nullptr;
  return CachedProperties(parent.get()).runtime_id() == CachedProperties(grid).runtime_id()
             ? updated(cell.get(), automation_.element_alone.get())
             : std::move(parent);
}

/// Searches for a row on screen that is not among the container's children yet. The search makes
/// the program look at every row before that row.
UiaElement Fetcher::first_row_on_screen(const FetchedElement& container) {
  const Conditions is{*automation_.core};
  UiaCondition shown = is.all_of(
      {is.equal(UIA_IsOffscreenPropertyId, false),
       is.unless(is.has_role({Role::Header, Role::HeaderItem, Role::ScrollBar, Role::Text}))});
  for (const FetchedElement& known : container.children) {
    if (!known.properties().is(UIA_IsOffscreenPropertyId))
      shown = is.all_of({shown, is.is_not(known.element.get())});
  }
  allow_next_request();
  UiaElement found;
  if (shown)
    container.element->FindFirstBuildCache(TreeScope_Children, shown.get(),
                                           automation_.element_alone.get(), out(found));
  return found;
}

FetchedElement Fetcher::fetch_rows_on_screen(UiaElement container, int depth) {
  constexpr int max_offscreen_rows = 40;
  FetchedElement fetched{.element = std::move(container), .is_partial = true};
  const CachedProperties properties(fetched.element.get());
  const Control native{properties.handle(), heartbeat_.deadline()};
  Com<IUIAutomationTreeWalker> walker;
  automation_.core->get_ControlViewWalker(out(walker));
  fetched.has_skipped_rows =
      !walker || (native.handle != nullptr && has_items_by_message(native, control_kind(native)));
  if (fetched.has_skipped_rows) return fetched;
  // The Grid pattern reaches any row, so a grid is never walked whole.
  const bool wants_all =
      request_.whole_containers && !properties.is(UIA_IsGridPatternAvailablePropertyId);
  const std::size_t max_children = wants_all ? request_.max_nodes : 400;

  // The request that finds a row also fetches its subtree, unless rows can hold further rows.
  const bool is_flat = properties.role() != Role::Tree && automation_.with_subtree;
  IUIAutomationCacheRequest* request = automation_.element_alone.get();
  UiaElement child;
  allow_next_request();
  const HRESULT first =
      walker->GetFirstChildElementBuildCache(fetched.element.get(), request, out(child));
  if (!has_gone(first)) check(first, "read a list's rows");
  int jumps = 0;
  bool has_shown_row = false;
  for (int offscreen_rows = 0; child && fetched.children.size() < max_children &&
                               offscreen_rows < max_offscreen_rows && has_room(depth);) {
    const CachedProperties row(child.get());
    const bool is_offscreen = !wants_all && is_row(row) && row.is(UIA_IsOffscreenPropertyId);
    if (is_offscreen && jumps < 2) {
      // The first jump goes to the estimated row, also past rows that are pinned to the top. If
      // that finds no row on screen, the program searches for the row.
      const std::optional<int> top = jumps == 0 ? estimated_top_row(properties) : std::nullopt;
      UiaElement next;
      if (top && (*top > std::ssize(fetched.children) || !has_shown_row)) {
        jumps = 1;
        if (*top > std::ssize(fetched.children))
          next = row_of_grid(fetched.element.get(), *top, *walker);
      } else if (!has_shown_row && (jumps == 0 || offscreen_rows == max_offscreen_rows - 1)) {
        jumps = 2;
        next = first_row_on_screen(fetched);
      }
      if (next) {
        fetched.has_skipped_rows = true;
        has_shown_row = false;
        offscreen_rows = 0;
        child = std::move(next);
        request = automation_.element_alone.get();
        continue;
      }
    }
    // The first row below the screen ends the walk. A cell that is off screen does not, because it
    // may only be beyond the right edge.
    if (is_offscreen && has_shown_row && row.integer(UIA_GridItemRowPropertyId, -1) < 0) break;
    const bool is_shown_row = is_row(row) && !is_offscreen;
    offscreen_rows = is_offscreen ? offscreen_rows + 1 : 0;
    const bool is_whole = request == automation_.with_subtree.get();
    request =
        is_flat && is_row(row) ? automation_.with_subtree.get() : automation_.element_alone.get();
    UiaElement next;
    allow_next_request();
    const HRESULT result = walker->GetNextSiblingElementBuildCache(child.get(), request, out(next));
    const bool holds_rows = row.role() == Role::TreeItem || row.role() == Role::Group;
    if (is_whole) {
      fetched.children.push_back(from_cache(std::move(child), depth + 1));
    } else {
      fetched.children.push_back(holds_rows ? fetch_rows_on_screen(std::move(child), depth + 1)
                                            : fetch(std::move(child), depth + 1));
    }
    has_shown_row = has_shown_row || (is_shown_row && !is_header_row(fetched.children.back()));
    // The walk cannot go on from a row that has gone.
    fetched.has_skipped_rows =
        fetched.has_skipped_rows || fetched.children.back().has_skipped_rows || has_gone(result);
    child = unless_gone(result, next, "read a list's rows");
  }
  fetched.has_skipped_rows = fetched.has_skipped_rows || child != nullptr;
  return fetched;
}

std::optional<std::vector<FetchedElement>> Fetcher::rows_named(IUIAutomationElement* container,
                                                               const std::string& name) {
  constexpr std::size_t max_rows = 10;
  allow_next_request();
  const auto finder =
      pattern_of<IUIAutomationItemContainerPattern>(container, UIA_ItemContainerPatternId);
  std::vector<FetchedElement> rows;
  for (UiaElement row; finder && rows.size() < max_rows;) {
    allow_next_request();
    UiaElement next;
    if (FAILED(finder->FindItemByProperty(row.get(), UIA_NamePropertyId, Variant(name).raw,
                                          out(next))))
      return std::nullopt;
    if (!next) return rows;
    row = std::move(next);
    realize(row);
    UiaElement found = updated(row.get(), automation_.element_alone.get());
    if (!found) return std::nullopt;
    rows.push_back(fetch(std::move(found), 1));
  }
  return rows.empty() ? std::nullopt : std::optional(std::move(rows));
}

void Fetcher::realize(const UiaElement& element) {
  // Until it is realized, a virtual item is a placeholder with no properties.
  allow_next_request();
  if (const auto placeholder = pattern_of<IUIAutomationVirtualizedItemPattern>(
          element.get(), UIA_VirtualizedItemPatternId))
    placeholder->Realize();
}

void Fetcher::add_cells(FetchedElement& grid, Span rows, Span columns) {
  allow_next_request();
  const auto pattern = pattern_of<IUIAutomationGridPattern>(grid.element.get(), UIA_GridPatternId);
  Com<IUIAutomationTreeWalker> walker;
  automation_.core->get_ControlViewWalker(out(walker));
  if (!pattern || !walker) return;
  const std::vector<int> grid_id = CachedProperties(grid.element.get()).runtime_id();
  std::set<std::vector<int>> known;
  for (const FetchedElement& child : grid.children)
    known.insert(CachedProperties(child.element.get()).runtime_id());
  const bool is_flat = CachedProperties(grid.element.get()).role() != Role::Tree;
  const auto add = [&](UiaElement element) {
    const CachedProperties properties(element.get());
    if (!known.insert(properties.runtime_id()).second) return;
    // A row holds no big list, so it is fetched without a search for such a list.
    UiaElement whole = is_flat && has_subtrees_ && is_row(properties)
                           ? updated(element.get(), automation_.with_subtree.get())
                           : nullptr;
    grid.children.push_back(whole ? from_cache(std::move(whole), 1) : fetch(std::move(element), 1));
  };
  std::map<int, std::size_t> places;
  const auto note_place = [&](std::size_t place) {
    if (const std::optional<int> row = grid_row_of(grid.children[place])) places[*row] = place;
  };
  for (std::size_t place = 0; place < grid.children.size(); ++place) note_place(place);
  // One request brings the row that follows a known row, unless that row is still virtual.
  const auto add_next_sibling = [&](int row) {
    if (!is_flat || !has_subtrees_ || !places.contains(row - 1)) return false;
    allow_next_request();
    UiaElement next;
    walker->GetNextSiblingElementBuildCache(grid.children[places[row - 1]].element.get(),
                                            automation_.with_subtree.get(), out(next));
    if (!next) return false;
    FetchedElement sibling = from_cache(std::move(next), 1);
    if (grid_row_of(sibling) != row || !known.insert(sibling.properties().runtime_id()).second)
      return false;
    grid.children.push_back(std::move(sibling));
    note_place(grid.children.size() - 1);
    return true;
  };
  const std::size_t first_added = grid.children.size();

  for (int row = rows.begin; row < rows.end && has_room(1); ++row) {
    if (places.contains(row) || add_next_sibling(row)) continue;
    for (int column = columns.begin; column < columns.end; ++column) {
      allow_next_request();
      UiaElement item;
      pattern->GetItem(row, column, out(item));
      if (!item) continue;
      realize(item);
      UiaElement parent;
      // The parent of a row's first cell shows whether the grid's children are rows or cells.
      if (column == columns.begin) {
        allow_next_request();
        walker->GetParentElementBuildCache(item.get(), automation_.element_alone.get(),
                                           out(parent));
      }
      if (parent && CachedProperties(parent.get()).runtime_id() != grid_id) {
        add(std::move(parent));
        note_place(grid.children.size() - 1);
        break;
      }
      if (UiaElement cell = updated(item.get(), automation_.element_alone.get()))
        add(std::move(cell));
    }
  }
  if (grid.children.size() > first_added) note_scrolling(grid, first_added);
}

void Fetcher::note_scrolling(FetchedElement& list, std::size_t first_added) {
  const CachedProperties properties = list.properties();
  const auto before = properties.get<double>(UIA_ScrollVerticalScrollPercentPropertyId);
  if (!before || !properties.is(UIA_IsItemContainerPatternAvailablePropertyId)) return;
  allow_next_request();
  const auto view = pattern_of<IUIAutomationScrollPattern>(list.element.get(), UIA_ScrollPatternId);
  double now = *before;
  if (view) view->get_CurrentVerticalScrollPercent(&now);
  if (now == *before) return;
  // Nothing is done to rows that were read only for their texts, so the person gets the view back.
  if (!request_.texts_only || FAILED(view->SetScrollPercent(no_scroll, *before))) {
    has_scrolled_ = true;
    return;
  }
  for (FetchedElement& row : std::span(list.children).subspan(first_added))
    row.is_scrolled_away = true;
}

}  // namespace deskhand::win
