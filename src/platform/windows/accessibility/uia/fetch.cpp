#include "platform/windows/accessibility/uia/fetch.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "platform/windows/accessibility/win32/controls.hpp"

namespace deskhand::win {
namespace {

using Condition = Com<IUIAutomationCondition>;

/// Builds search conditions. A condition is null if the core cannot create it, or if one of its
/// operands is null.
struct Conditions {
  IUIAutomation& core;

  Condition equal(PROPERTYID id, const Variant& value) const {
    Condition made;
    core.CreatePropertyCondition(id, value.raw, out(made));
    return made;
  }
  Condition either(const Condition& one, const Condition& other) const {
    Condition made;
    if (one && other) core.CreateOrCondition(one.get(), other.get(), out(made));
    return made;
  }
  Condition both(const Condition& one, const Condition& other) const {
    Condition made;
    if (one && other) core.CreateAndCondition(one.get(), other.get(), out(made));
    return made;
  }
  Condition unless(const Condition& condition) const {
    Condition made;
    if (condition) core.CreateNotCondition(condition.get(), out(made));
    return made;
  }
  Condition of_type(int one, int other) const {
    return either(equal(UIA_ControlTypePropertyId, Variant(one)),
                  equal(UIA_ControlTypePropertyId, Variant(other)));
  }

  /// Matches grids, and lists and trees that scroll. A list that does not scroll has all its rows
  /// on screen.
  Condition may_be_big() const {
    return either(either(equal(UIA_IsGridPatternAvailablePropertyId, Variant(true)),
                         of_type(UIA_TableControlTypeId, UIA_DataGridControlTypeId)),
                  both(of_type(UIA_ListControlTypeId, UIA_TreeControlTypeId),
                       equal(UIA_ScrollVerticallyScrollablePropertyId, Variant(true))));
  }
};

/// The children of these controls only repeat the control's name, so they need not be fetched.
constexpr Roles leaf_roles{Role::Button,      Role::CheckBox,  Role::RadioButton, Role::Text,
                           Role::Image,       Role::Edit,      Role::Hyperlink,   Role::Slider,
                           Role::ProgressBar, Role::ScrollBar, Role::Separator,   Role::Thumb,
                           Role::TitleBar};

bool is_row(const CachedProperties& properties) {
  return row_roles.has(properties.role()) || properties.role() == Role::Custom ||
         properties.get<double>(UIA_GridItemRowPropertyId);
}

/// Returns `element`, which is null if it has gone. A row can disappear during the request for it.
/// Throws for any other failure.
UiaElement unless_gone(HRESULT result, UiaElement& element, std::string_view what) {
  if (!has_gone(result)) check(result, what);
  return std::move(element);
}

}  // namespace

UiaElement Fetcher::updated(IUIAutomationElement* element, IUIAutomationCacheRequest* request) {
  allow_next_request();
  UiaElement fresh;
  const HRESULT result =
      request == nullptr ? E_NOTIMPL : element->BuildUpdatedCache(request, out(fresh));
  if (result != E_NOTIMPL) return unless_gone(result, fresh, "read the window's controls");
  // Wine cannot update a cache with this scope. See the comment on `Fetcher`.
  has_subtrees_ = false;
  return nullptr;
}

UiaElement Fetcher::fetch_window(HWND window) {
  heartbeat_.allow(unresponsive_after);
  UiaElement element;
  const HRESULT result = automation_.core->ElementFromHandleBuildCache(
      window, automation_.element_alone.get(), out(element));
  if (result != E_NOTIMPL) return unless_gone(result, element, "open the window");
  // This fallback is for Wine.
  check(automation_.core->ElementFromHandle(window, out(element)), "open the window");
  return element ? updated(element.get(), automation_.element_alone.get()) : nullptr;
}

bool Fetcher::has_room(int depth) {
  constexpr int max_depth = 200;
  const bool has = ++count_ <= request_.max_nodes && depth < max_depth;
  cut_short_ = cut_short_ || !has;
  return has;
}

bool Fetcher::is_big(const CachedProperties& properties) const {
  const bool for_view = request_.reach == Reach::OnScreen;
  if (properties.is(UIA_IsGridPatternAvailablePropertyId)) {
    return std::int64_t{properties.integer(UIA_GridRowCountPropertyId)} *
               std::max(1, properties.integer(UIA_GridColumnCountPropertyId)) >
           (for_view ? 400 : 3000);
  }
  if (!collection_roles.has(properties.role())) return false;
  // The view size is the percentage of the rows that are on screen.
  const std::optional<double> shown = properties.get<double>(UIA_ScrollVerticalViewSizePropertyId);
  return shown ? *shown < (for_view ? 10 : 2)
               : properties.role() == Role::Table || properties.role() == Role::DataGrid;
}

/// Returns whether the subtree may hold a big list or grid. A search finds a container before it
/// enters the container, so the search never walks through the rows of a big one.
bool Fetcher::may_hold_big(IUIAutomationElement* element) {
  constexpr int max_searches = 6;
  const Conditions conditions{*automation_.core};
  Condition wanted = conditions.may_be_big();
  for (int search = 0; search < max_searches && wanted; ++search) {
    allow_next_request();
    UiaElement found;
    const HRESULT result = element->FindFirstBuildCache(
        TreeScope_Descendants, wanted.get(), automation_.element_alone.get(), out(found));
    // A core that cannot search is read one level at a time.
    if (result == E_NOTIMPL) return true;
    found = unless_gone(result, found, "look for lists");
    if (!found) return false;
    if (is_big(CachedProperties(found.get()))) return true;
    wanted = conditions.both(
        wanted, conditions.unless(conditions.equal(
                    UIA_RuntimeIdPropertyId, Variant(CachedProperties(found.get()).runtime_id()))));
  }
  return true;
}

std::vector<UiaElement> Fetcher::elements_in(IUIAutomationElementArray* array) {
  std::vector<UiaElement> elements;
  int length = 0;
  if (array != nullptr) note_if_failed(array->get_Length(&length));
  for (int index = 0; index < length; ++index) {
    UiaElement element;
    note_if_failed(array->GetElement(index, out(element)));
    if (element) elements.push_back(std::move(element));
  }
  return elements;
}

FetchedElement Fetcher::from_cache(UiaElement element, int depth) {
  Com<IUIAutomationElementArray> children;
  note_if_failed(element->GetCachedChildren(out(children)));
  FetchedElement fetched{std::move(element)};
  for (UiaElement& child : elements_in(children.get())) {
    if (has_room(depth)) fetched.children.push_back(from_cache(std::move(child), depth + 1));
  }
  return fetched;
}

std::vector<UiaElement> Fetcher::children_of(IUIAutomationElement* element) {
  Com<IUIAutomationElementArray> children;
  if (const UiaElement fresh =
          has_subtrees_ ? updated(element, automation_.with_children.get()) : nullptr) {
    const HRESULT cached = fresh->GetCachedChildren(out(children));
    has_subtrees_ = cached != E_NOTIMPL;
    if (has_subtrees_) note_if_failed(cached);
  }
  // This fallback is for Wine, which caches no children.
  if (!has_subtrees_) {
    allow_next_request();
    Condition all;
    check(automation_.core->CreateTrueCondition(out(all)), "make a condition");
    const HRESULT result = element->FindAllBuildCache(
        TreeScope_Children, all.get(), automation_.element_alone.get(), out(children));
    if (!has_gone(result)) check(result, "list a control's children");
  }
  return elements_in(children.get());
}

FetchedElement Fetcher::fetch(UiaElement element, int depth) {
  const CachedProperties properties(element.get());
  if (depth > 0 && is_big(properties)) return fetch_rows_on_screen(std::move(element), depth);
  if (depth > 0 && leaf_roles.has(properties.role())) return {std::move(element)};
  if (has_subtrees_ && !may_hold_big(element.get())) {
    if (UiaElement whole = updated(element.get(), automation_.with_subtree.get()))
      return from_cache(std::move(whole), depth);
  }
  std::vector<UiaElement> children = children_of(element.get());
  FetchedElement fetched{std::move(element)};
  for (UiaElement& child : children) {
    if (has_room(depth)) fetched.children.push_back(fetch(std::move(child), depth + 1));
  }
  return fetched;
}

/// Finds the first row on screen, or a row just above it, in a container that keeps all its rows in
/// the tree and is scrolled down. Returns null if the row cannot be found.
UiaElement Fetcher::first_row_on_screen(IUIAutomationElement* container,
                                        IUIAutomationTreeWalker& walker) {
  const CachedProperties properties(container);
  UiaElement found;
  allow_next_request();
  const std::optional<double> scrolled =
      properties.get<double>(UIA_ScrollVerticalScrollPercentPropertyId);
  const auto grid =
      scrolled ? pattern_of<IUIAutomationGridPattern>(container, UIA_GridPatternId) : nullptr;
  if (!grid) {
    const Conditions conditions{*automation_.core};
    const Condition shown = conditions.both(
        conditions.equal(UIA_IsOffscreenPropertyId, Variant(false)),
        conditions.unless(conditions.either(
            conditions.of_type(UIA_HeaderControlTypeId, UIA_HeaderItemControlTypeId),
            conditions.of_type(UIA_ScrollBarControlTypeId, UIA_TextControlTypeId))));
    if (shown)
      container->FindFirstBuildCache(TreeScope_Children, shown.get(),
                                     automation_.element_alone.get(), out(found));
    return found;
  }
  const double hidden =
      1 - (properties.get<double>(UIA_ScrollVerticalViewSizePropertyId).value_or(0) / 100);
  const double top = properties.integer(UIA_GridRowCountPropertyId) * std::clamp(hidden, 0.0, 1.0) *
                     std::clamp(*scrolled, 0.0, 100.0) / 100;
  // The walk starts a little above the estimate, because rows can differ in height.
  grid->GetItem(std::max(0, static_cast<int>(top) - 2), 0, out(found));
  UiaElement parent;
  if (found)
    walker.GetParentElementBuildCache(found.get(), automation_.element_alone.get(), out(parent));
  if (!parent) return nullptr;
  return CachedProperties(parent.get()).runtime_id() == properties.runtime_id()
             ? updated(found.get(), automation_.element_alone.get())
             : std::move(parent);
}

FetchedElement Fetcher::fetch_rows_on_screen(UiaElement container, int depth) {
  constexpr int max_offscreen_rows = 40;
  FetchedElement fetched{.element = std::move(container), .is_partial = true};
  const CachedProperties properties(fetched.element.get());
  const Control native{properties.handle(), heartbeat_.deadline()};
  Com<IUIAutomationTreeWalker> walker;
  automation_.core->get_ControlViewWalker(out(walker));
  fetched.has_skipped_rows = !walker || (native.handle != nullptr &&
                                         prefers_messages(native.handle, control_kind(native)));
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
  bool has_jumped = false;
  bool has_shown_row = false;
  for (int offscreen_rows = 0; child && fetched.children.size() < max_children &&
                               offscreen_rows < max_offscreen_rows && has_room(depth);) {
    const CachedProperties row(child.get());
    const bool is_offscreen = !wants_all && is_row(row) && row.is(UIA_IsOffscreenPropertyId);
    if (is_offscreen && !has_shown_row && !std::exchange(has_jumped, true)) {
      if (UiaElement top = first_row_on_screen(fetched.element.get(), *walker)) {
        fetched.has_skipped_rows = true;
        child = std::move(top);
        request = automation_.element_alone.get();
        continue;
      }
    }
    // The first row below the screen ends the walk. A cell that is off screen does not, because it
    // may only be beyond the right edge.
    if (is_offscreen && has_shown_row && row.integer(UIA_GridItemRowPropertyId, -1) < 0) break;
    has_shown_row = has_shown_row || (is_row(row) && !is_offscreen);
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
  for (int row = rows.begin; row < rows.end && has_room(1); ++row) {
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
        break;
      }
      if (UiaElement cell = updated(item.get(), automation_.element_alone.get()))
        add(std::move(cell));
    }
  }
}

std::optional<std::string> Fetcher::selection_of(IUIAutomationElement* container) {
  allow_next_request();
  const auto selection =
      pattern_of<IUIAutomationSelectionPattern>(container, UIA_SelectionPatternId);
  Com<IUIAutomationElementArray> selected;
  if (!selection || FAILED(selection->GetCurrentSelection(out(selected)))) return std::nullopt;
  const std::vector<UiaElement> items = elements_in(selected.get());
  const UiaElement item =
      items.empty() ? nullptr : updated(items.front().get(), automation_.element_alone.get());
  return item ? CachedProperties(item.get()).text(UIA_NamePropertyId) : "";
}

std::optional<std::string> Fetcher::document_text(IUIAutomationElement* element,
                                                  int max_characters) {
  allow_next_request();
  const auto pattern = pattern_of<IUIAutomationTextPattern>(element, UIA_TextPatternId);
  Com<IUIAutomationTextRange> range;
  if (pattern) pattern->get_DocumentRange(out(range));
  Bstr text;
  if (!range || FAILED(range->GetText(max_characters, out(text)))) return std::nullopt;
  cut_short_ = cut_short_ || std::cmp_greater_equal(SysStringLen(text.get()), max_characters);
  return plain_text(text_of(text.get()));
}

}  // namespace deskhand::win
