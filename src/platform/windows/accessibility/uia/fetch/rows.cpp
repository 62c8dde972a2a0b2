// Fetches the rows that a big list or grid has on screen.
#include <algorithm>
#include <utility>

#include "platform/windows/accessibility/uia/fetch/conditions.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"
#include "platform/windows/accessibility/win32/items.hpp"
#include "platform/windows/accessibility/win32/scrolling.hpp"

namespace deskhand::win {
namespace {

constexpr int max_offscreen_rows = 40;

}  // namespace

bool is_row(const CachedProperties& properties) {
  return row_roles.has(properties.role()) || properties.role() == Role::Custom ||
         properties.get<double>(UIA_GridItemRowPropertyId);
}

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

/// Is called at a row that is off screen, and returns a better row to go on from, or null. The
/// first jump goes to the estimated row, also past rows that are pinned to the top. If that finds
/// no row on screen, the program searches for the row.
UiaElement Fetcher::jump(const FetchedElement& container, RowWalk& walk,
                         IUIAutomationTreeWalker& walker) {
  if (walk.has_searched) return nullptr;
  if (!walk.has_estimated) {
    const std::optional<int> top = estimated_top_row(container.properties());
    walk.has_estimated = top.has_value();
    if (top && *top > std::ssize(container.children))
      return row_of_grid(container.element.get(), *top, walker);
  }
  if (walk.has_shown_row || (walk.has_estimated && walk.offscreen_rows + 1 < max_offscreen_rows))
    return nullptr;
  walk.has_searched = true;
  return first_row_on_screen(container);
}

FetchedElement Fetcher::fetch_row(UiaElement row, bool has_subtree, int depth) {
  if (has_subtree) return from_cache(std::move(row), depth);
  const bool holds_rows =
      Roles{Role::TreeItem, Role::Group}.has(CachedProperties(row.get()).role());
  return holds_rows ? fetch_rows_on_screen(std::move(row), depth) : fetch(std::move(row), depth);
}

FetchedElement Fetcher::fetch_rows_on_screen(UiaElement container, int depth) {
  FetchedElement fetched{.element = std::move(container), .is_partial = true};
  const CachedProperties properties = fetched.properties();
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
  bool has_subtree = false;
  UiaElement child;
  allow_next_request();
  const HRESULT first = walker->GetFirstChildElementBuildCache(
      fetched.element.get(), automation_.element_alone.get(), out(child));
  if (!has_gone(first)) check(first, "read a list's rows");
  for (RowWalk walk; child && fetched.children.size() < max_children &&
                     walk.offscreen_rows < max_offscreen_rows && has_room(depth);) {
    const CachedProperties row(child.get());
    const bool is_a_row = is_row(row);
    const bool is_offscreen = !wants_all && is_a_row && row.is(UIA_IsOffscreenPropertyId);
    if (UiaElement better = is_offscreen ? jump(fetched, walk, *walker) : nullptr) {
      fetched.has_skipped_rows = true;
      walk.has_shown_row = has_subtree = false;
      walk.offscreen_rows = 0;
      child = std::move(better);
      continue;
    }
    // The first row below the screen ends the walk. A cell that is off screen does not, because it
    // may only be beyond the right edge.
    if (is_offscreen && walk.has_shown_row && row.integer(UIA_GridItemRowPropertyId, -1) < 0) break;
    walk.offscreen_rows = is_offscreen ? walk.offscreen_rows + 1 : 0;
    const bool had_subtree = std::exchange(has_subtree, is_flat && is_a_row);
    UiaElement next;
    allow_next_request();
    const HRESULT result = walker->GetNextSiblingElementBuildCache(
        child.get(), (has_subtree ? automation_.with_subtree : automation_.element_alone).get(),
        out(next));
    const FetchedElement& added =
        fetched.children.emplace_back(fetch_row(std::move(child), had_subtree, depth + 1));
    if (is_a_row && !is_offscreen && !is_header_row(added)) walk.has_shown_row = true;
    // The walk cannot go on from a row that has gone.
    if (added.has_skipped_rows || has_gone(result)) fetched.has_skipped_rows = true;
    child = unless_gone(result, next, "read a list's rows");
  }
  if (child) fetched.has_skipped_rows = true;
  return fetched;
}

}  // namespace deskhand::win
