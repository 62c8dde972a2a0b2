#include "platform/windows/accessibility/uia/fetch.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"

namespace deskhand::win {
namespace {

using Condition = Com<IUIAutomationCondition>;

/// Builds conditions. One that the core cannot make is null, and so is any that is built on it.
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

  /// A list that does not scroll has all its rows on screen.
  Condition may_be_big() const {
    return either(either(equal(UIA_IsGridPatternAvailablePropertyId, Variant(true)),
                         of_type(UIA_TableControlTypeId, UIA_DataGridControlTypeId)),
                  both(of_type(UIA_ListControlTypeId, UIA_TreeControlTypeId),
                       equal(UIA_ScrollVerticallyScrollablePropertyId, Variant(true))));
  }
};

/// What is inside these only repeats their name.
constexpr Roles leaf_roles{Role::Button,      Role::CheckBox,  Role::RadioButton, Role::Text,
                           Role::Image,       Role::Edit,      Role::Hyperlink,   Role::Slider,
                           Role::ProgressBar, Role::ScrollBar, Role::Separator,   Role::Thumb,
                           Role::TitleBar};

bool is_row(const CachedProperties& properties) {
  return row_roles.has(properties.role()) || properties.role() == Role::Custom ||
         properties.get<double>(UIA_GridItemRowPropertyId);
}

/// Null if it has gone, as a row does while it is being asked for.
UiaElement unless_gone(HRESULT result, UiaElement& element, std::string_view what) {
  if (!has_gone(result)) check(result, what);
  return std::move(element);
}

}  // namespace

UiaElement Fetcher::updated(IUIAutomationElement* element, IUIAutomationCacheRequest* request) {
  beat();
  UiaElement fresh;
  const HRESULT result =
      request == nullptr ? E_NOTIMPL : element->BuildUpdatedCache(request, out(fresh));
  if (result != E_NOTIMPL) return unless_gone(result, fresh, "read the window's controls");
  has_subtrees_ = false;
  return nullptr;
}

UiaElement Fetcher::first_contact(HWND window) {
  heartbeat_.allow(unresponsive_after);
  UiaElement element;
  const HRESULT result = automation_.core->ElementFromHandleBuildCache(
      window, automation_.element_alone.get(), out(element));
  if (result != E_NOTIMPL) return unless_gone(result, element, "open the window");
  check(automation_.core->ElementFromHandle(window, out(element)), "open the window");
  return element ? updated(element.get(), automation_.element_alone.get()) : nullptr;
}

bool Fetcher::has_room(int depth) {
  constexpr int deepest = 200;
  const bool has = ++count_ <= request_.max_nodes && depth < deepest;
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
  // In percent of all its rows.
  const std::optional<double> shown = properties.get<double>(UIA_ScrollVerticalViewSizePropertyId);
  return shown ? *shown < (for_view ? 10 : 2)
               : properties.role() == Role::Table || properties.role() == Role::DataGrid;
}

/// A search stops at a container before it enters it, so it never counts through a big one.
bool Fetcher::may_hold_big(IUIAutomationElement* element) {
  constexpr int max_searches = 6;
  const Conditions conditions{*automation_.core};
  Condition wanted = conditions.may_be_big();
  for (int search = 0; search < max_searches && wanted; ++search) {
    beat();
    UiaElement found;
    const HRESULT result = element->FindFirstBuildCache(
        TreeScope_Descendants, wanted.get(), automation_.element_alone.get(), out(found));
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

FetchedElement Fetcher::from_cache(UiaElement element, int depth) {
  Com<IUIAutomationElementArray> children;
  element->GetCachedChildren(out(children));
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
    has_subtrees_ = fresh->GetCachedChildren(out(children)) != E_NOTIMPL;
  }
  if (!has_subtrees_) {
    beat();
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

/// For a container that keeps all its rows in the tree, and is scrolled down.
UiaElement Fetcher::first_row_on_screen(IUIAutomationElement* container,
                                        IUIAutomationTreeWalker& walker) {
  const CachedProperties properties(container);
  UiaElement found;
  beat();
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
  // A little above the estimate, since rows differ in height.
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
  constexpr std::size_t max_children = 400;
  constexpr int max_unshown = 40;
  FetchedElement fetched{.element = std::move(container), .is_partial = true};
  const CachedProperties properties(fetched.element.get());
  const Control native{properties.handle(), heartbeat_.deadline()};
  Com<IUIAutomationTreeWalker> walker;
  automation_.core->get_ControlViewWalker(out(walker));
  if (!walker ||
      (native.handle != nullptr && prefers_messages(native.handle, control_kind(native))))
    return fetched;

  // A row comes whole in the one request that finds it, unless it may hold further rows.
  const bool is_flat = properties.role() != Role::Tree && automation_.with_subtree;
  IUIAutomationCacheRequest* request = automation_.element_alone.get();
  UiaElement child;
  beat();
  const HRESULT first =
      walker->GetFirstChildElementBuildCache(fetched.element.get(), request, out(child));
  if (!has_gone(first)) check(first, "read a list's rows");
  bool has_jumped = false;
  bool has_shown_row = false;
  for (int unshown = 0; child && fetched.children.size() < max_children && unshown < max_unshown &&
                        has_room(depth);) {
    const CachedProperties row(child.get());
    const bool is_away = is_row(row) && row.is(UIA_IsOffscreenPropertyId);
    if (is_away && !has_shown_row && !std::exchange(has_jumped, true)) {
      if (UiaElement top = first_row_on_screen(fetched.element.get(), *walker)) {
        child = std::move(top);
        request = automation_.element_alone.get();
        continue;
      }
    }
    // Where cells are the children, those beyond the right edge are off screen too.
    if (is_away && has_shown_row && row.integer(UIA_GridItemRowPropertyId, -1) < 0) break;
    has_shown_row = has_shown_row || (is_row(row) && !is_away);
    unshown = is_away ? unshown + 1 : 0;
    const bool is_whole = request == automation_.with_subtree.get();
    request =
        is_flat && is_row(row) ? automation_.with_subtree.get() : automation_.element_alone.get();
    UiaElement next;
    beat();
    const HRESULT result = walker->GetNextSiblingElementBuildCache(child.get(), request, out(next));
    const bool holds_rows = row.role() == Role::TreeItem || row.role() == Role::Group;
    if (is_whole) {
      fetched.children.push_back(from_cache(std::move(child), depth + 1));
    } else {
      fetched.children.push_back(holds_rows ? fetch_rows_on_screen(std::move(child), depth + 1)
                                            : fetch(std::move(child), depth + 1));
    }
    child = unless_gone(result, next, "read a list's rows");
  }
  return fetched;
}

std::optional<std::vector<FetchedElement>> Fetcher::rows_named(IUIAutomationElement* container,
                                                               const std::string& name) {
  constexpr std::size_t max_rows = 10;
  beat();
  const auto finder =
      pattern_of<IUIAutomationItemContainerPattern>(container, UIA_ItemContainerPatternId);
  std::vector<FetchedElement> rows;
  for (UiaElement row; finder && rows.size() < max_rows;) {
    beat();
    UiaElement next;
    if (FAILED(finder->FindItemByProperty(row.get(), UIA_NamePropertyId, Variant(name).raw,
                                          out(next))))
      return std::nullopt;
    if (!next) return rows;
    row = std::move(next);
    UiaElement found = real(row);
    if (!found) return std::nullopt;
    rows.push_back(fetch(std::move(found), 1));
  }
  return rows.empty() ? std::nullopt : std::optional(std::move(rows));
}

UiaElement Fetcher::real(const UiaElement& element) {
  // Until it is realized, a virtual item is a placeholder with no properties.
  beat();
  if (const auto placeholder = pattern_of<IUIAutomationVirtualizedItemPattern>(
          element.get(), UIA_VirtualizedItemPatternId))
    placeholder->Realize();
  return updated(element.get(), automation_.element_alone.get());
}

void Fetcher::add_cells(FetchedElement& grid, Span rows, Span columns) {
  beat();
  const auto pattern = pattern_of<IUIAutomationGridPattern>(grid.element.get(), UIA_GridPatternId);
  Com<IUIAutomationTreeWalker> walker;
  automation_.core->get_ControlViewWalker(out(walker));
  if (!pattern || !walker) return;
  const std::vector<int> grid_id = CachedProperties(grid.element.get()).runtime_id();
  std::set<std::vector<int>> known;
  for (const FetchedElement& child : grid.children)
    known.insert(CachedProperties(child.element.get()).runtime_id());
  const auto add = [&](UiaElement element) {
    if (known.insert(CachedProperties(element.get()).runtime_id()).second)
      grid.children.push_back(fetch(std::move(element), 1));
  };
  for (int row = rows.begin; row < rows.end && has_room(1); ++row) {
    for (int column = columns.begin; column < columns.end; ++column) {
      beat();
      UiaElement item;
      pattern->GetItem(row, column, out(item));
      UiaElement cell = item ? real(item) : nullptr;
      UiaElement parent;
      // One look tells a flat grid from one with rows.
      if (cell && column == columns.begin)
        walker->GetParentElementBuildCache(cell.get(), automation_.element_alone.get(),
                                           out(parent));
      if (parent && CachedProperties(parent.get()).runtime_id() != grid_id) {
        add(std::move(parent));
        break;
      }
      if (cell) add(std::move(cell));
    }
  }
}

std::optional<std::string> Fetcher::selection_of(IUIAutomationElement* container) {
  beat();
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
  beat();
  const auto pattern = pattern_of<IUIAutomationTextPattern>(element, UIA_TextPatternId);
  Com<IUIAutomationTextRange> range;
  if (pattern) pattern->get_DocumentRange(out(range));
  Bstr text;
  if (!range || FAILED(range->GetText(max_characters, out(text)))) return std::nullopt;
  // It stands for each picture and control.
  std::u32string characters = decode_utf8(text_of(text.get()));
  std::erase(characters, U'\uFFFC');
  return encode_utf8(characters);
}

}  // namespace deskhand::win
