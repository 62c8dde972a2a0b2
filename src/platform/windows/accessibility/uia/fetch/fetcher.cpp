#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"

#include <algorithm>
#include <utility>

#include "platform/windows/accessibility/uia/fetch/conditions.hpp"

namespace deskhand::win {
namespace {

/// These controls hold no big container, so their subtrees need no search for one.
constexpr Roles simple_roles{Role::Button,      Role::CheckBox,  Role::RadioButton, Role::Text,
                             Role::Image,       Role::Edit,      Role::Hyperlink,   Role::Slider,
                             Role::ProgressBar, Role::ScrollBar, Role::Separator,   Role::Thumb,
                             Role::TitleBar,    Role::Spinner,   Role::MenuBar,     Role::StatusBar,
                             Role::Header,      Role::ListItem,  Role::DataItem};

/// Matches what may be a big container or a long page. A list that does not scroll has all its rows
/// on screen.
UiaCondition may_be_big(const Conditions& is) {
  const UiaCondition container = is.any_of(
      {is.equal(UIA_IsGridPatternAvailablePropertyId, true),
       is.has_role({Role::Table, Role::DataGrid}),
       is.equal(UIA_ScrollVerticallyScrollablePropertyId, true),
       is.all_of({is.has_role({Role::List, Role::Tree}), is.from_framework("WinForm")}),
       is.all_of({is.has_role({Role::Document}),
                  is.any_of({is.from_framework("Chrome"), is.from_framework("Gecko")})})});
  // These frameworks normally put only the rows near the screen into the tree, so even a huge list
  // is cheap to fetch. A far row in the tree shows that a list does not work that way.
  constexpr int far_position = 400;
  const UiaCondition virtualizes = is.any_of({is.from_framework("WPF"), is.from_framework("XAML")});
  const UiaCondition far_row =
      is.all_of({is.has_role(row_roles),
                 is.any_of({is.equal(UIA_PositionInSetPropertyId, far_position),
                            is.all_of({is.equal(UIA_PositionInSetPropertyId, 0),
                                       is.equal(UIA_IsOffscreenPropertyId, true)})})});
  return is.any_of(
      {is.all_of({container, is.unless(virtualizes)}), is.all_of({far_row, virtualizes})});
}

}  // namespace

void Fetcher::allow_next_request() {
  // UI Automation's own timeout should come first, so that the fetch can keep what it has.
  constexpr Duration margin{500};
  heartbeat_.allow(time_for_request + margin);
}

UiaElement Fetcher::unless_gone(HRESULT result, UiaElement& element, std::string_view what) {
  if (!has_gone(result)) check(result, what);
  return std::move(element);
}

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

bool Fetcher::is_within_limits(int depth) {
  constexpr int max_depth = 200;
  const bool is_within = ++count_ <= request_.max_nodes && depth < max_depth;
  cut_short_ = cut_short_ || !is_within;
  return is_within;
}

bool Fetcher::has_room(int depth) {
  const bool has_time = !has_timed_out_ && !time_limit_.passed();
  cut_short_ = cut_short_ || !has_time;
  return has_time && is_within_limits(depth);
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
    // These elements have arrived already, so no limit on time applies to them.
    if (is_within_limits(depth))
      fetched.children.push_back(from_cache(std::move(child), depth + 1));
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
    Com<IUIAutomationCondition> all;
    check(automation_.core->CreateTrueCondition(out(all)), "make a condition");
    const HRESULT result = element->FindAllBuildCache(
        TreeScope_Children, all.get(), automation_.element_alone.get(), out(children));
    if (!has_gone(result)) check(result, "list a control's children");
  }
  return elements_in(children.get());
}

/// A search finds a container before it enters the container, so the search never walks through the
/// rows of a big container. It asks each element for only a few properties.
Fetcher::Extent Fetcher::survey(IUIAutomationElement* element) {
  constexpr int max_searches = 6;
  constexpr Duration quick{400};
  first_big_window_ = nullptr;
  first_big_id_.clear();
  if (!has_subtrees_) return Extent::HoldsBigContainer;
  if (simple_roles.has(CachedProperties(element).role())) return Extent::Small;
  const Conditions is{*automation_.core};
  UiaCondition wanted = may_be_big(is);
  for (int search = 0; search < max_searches && wanted; ++search) {
    allow_next_request();
    const Clock::time_point start = Clock::now();
    UiaElement found;
    const HRESULT result = element->FindFirstBuildCache(
        TreeScope_Descendants, wanted.get(), automation_.element_alone.get(), out(found));
    // A core that cannot search is read one level at a time.
    if (result == E_NOTIMPL) break;
    found = unless_gone(result, found, "look for lists");
    if (!found) return time_since(start) > quick ? Extent::ManyElements : Extent::Small;
    const CachedProperties properties(found.get());
    if (is_big(properties) || is_page(properties) || row_roles.has(properties.role())) {
      first_big_window_ = properties.handle();
      first_big_id_ = properties.runtime_id();
      break;
    }
    wanted = is.all_of({wanted, is.is_not(found.get())});
  }
  return Extent::HoldsBigContainer;
}

FetchedElement Fetcher::fetch(UiaElement element, int depth, std::optional<Extent> extent) {
  const CachedProperties properties(element.get());
  try {
    if (depth > 0 && is_big(properties)) return fetch_rows_on_screen(share(element.get()), depth);
    if (!is_in_page_ && is_page(properties)) return fetch_page(share(element.get()), depth);
    return fetch_surveyed(share(element.get()), extent ? *extent : survey(element.get()), depth);
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive || depth == 0) throw;
    cut_short_ = has_timed_out_ = true;
    return {std::move(element)};
  }
}

FetchedElement Fetcher::fetch_surveyed(UiaElement element, Extent extent, int depth) {
  if (extent == Extent::ManyElements)
    return is_in_page_ ? fetch_in_parts(std::move(element), depth)
                       : fetch_page(std::move(element), depth);
  if (extent == Extent::Small && has_subtrees_) {
    if (UiaElement whole = updated(element.get(), automation_.with_subtree.get()))
      return from_cache(std::move(whole), depth);
  }
  return fetch_by_level(std::move(element), depth);
}

/// Returns the subtrees by their roots' runtime ids. One request brings them all.
std::map<std::vector<int>, UiaElement> Fetcher::subtrees_of_children(
    IUIAutomationElement* parent, const std::vector<IUIAutomationElement*>& left_out,
    IUIAutomationCacheRequest* request) {
  const Conditions is{*automation_.core};
  UiaCondition wanted = is.equal(UIA_IsControlElementPropertyId, true);
  for (IUIAutomationElement* child : left_out) {
    if (CachedProperties(child).runtime_id().empty()) return {};
    wanted = is.all_of({wanted, is.is_not(child)});
  }
  allow_next_request();
  Com<IUIAutomationElementArray> found;
  const HRESULT result =
      wanted ? parent->FindAllBuildCache(TreeScope_Children, wanted.get(), request, out(found))
             : E_NOTIMPL;
  if (is_code(result, UIA_E_TIMEOUT)) check(result, "read the window's controls");
  std::map<std::vector<int>, UiaElement> subtrees;
  for (UiaElement& subtree : elements_in(found.get())) {
    const std::vector<int> id = CachedProperties(subtree.get()).runtime_id();
    // Children that share a runtime id cannot be told apart, so they are fetched one by one.
    const bool is_unique = !id.empty() && !subtrees.contains(id);
    subtrees[id] = is_unique ? std::move(subtree) : nullptr;
  }
  return subtrees;
}

/// Returns the runtime ids of the children that hold only a few simple controls or rows. Such a
/// child needs no survey of its own, and one request finds them all.
std::set<std::vector<int>> Fetcher::flat_children(IUIAutomationElement* parent,
                                                  const std::vector<UiaElement>& children) {
  constexpr std::size_t max_single_surveys = 8;
  constexpr std::size_t few = 50;
  std::vector<IUIAutomationElement*> large;
  std::size_t surveys = 0;
  for (const UiaElement& child : children) {
    const CachedProperties properties(child.get());
    if (is_big(properties) || is_page(properties)) {
      large.push_back(child.get());
    } else if (!simple_roles.has(properties.role())) {
      ++surveys;
    }
  }
  if (surveys <= max_single_surveys || !has_subtrees_ || time_limit_.passed()) return {};
  std::set<std::vector<int>> flat;
  for (const auto& [id, child] :
       subtrees_of_children(parent, large, automation_.with_children.get())) {
    Com<IUIAutomationElementArray> cached;
    if (!child || FAILED(child->GetCachedChildren(out(cached)))) continue;
    const std::vector<UiaElement> inner = elements_in(cached.get());
    if (inner.size() <= few && std::ranges::all_of(inner, [](const UiaElement& element) {
          const Role role = CachedProperties(element.get()).role();
          return simple_roles.has(role) || role == Role::ListItem || role == Role::DataItem;
        }))
      flat.insert(id);
  }
  return flat;
}

bool Fetcher::holds_first_big(const CachedProperties& element) const {
  if (!first_big_id_.empty() && element.runtime_id() == first_big_id_) return true;
  HWND own = element.handle();
  return own != nullptr && (own == first_big_window_ || IsChild(own, first_big_window_) != FALSE);
}

FetchedElement Fetcher::fetch_by_level(UiaElement element, int depth) {
  std::vector<UiaElement> children = children_of(element.get());
  // The search has passed the children that come before the one with the container that it found.
  const auto holder = std::ranges::find_if(children, [&](const UiaElement& child) {
    return holds_first_big(CachedProperties(child.get()));
  });
  HWND big_window = first_big_window_;
  const std::set<std::vector<int>> flat = flat_children(element.get(), children);
  const auto extent_of = [&](const UiaElement& child) {
    if (flat.contains(CachedProperties(child.get()).runtime_id())) return Extent::Small;
    if (holder == children.end() || &child > &*holder) return survey(child.get());
    return &child == &*holder ? Extent::HoldsBigContainer : Extent::Small;
  };
  // A child that is missing from this map is a big container or a page itself.
  std::map<IUIAutomationElement*, Extent> extents;
  std::vector<IUIAutomationElement*> large;
  for (const UiaElement& child : children) {
    const CachedProperties properties(child.get());
    if (!is_big(properties) && !is_page(properties) && !time_limit_.passed()) {
      const Extent extent = extents[child.get()] = extent_of(child);
      if (extent == Extent::Small) continue;
    }
    large.push_back(child.get());
  }
  std::map<std::vector<int>, UiaElement> subtrees;
  if (has_subtrees_ && children.size() > large.size() + 1 && !time_limit_.passed())
    subtrees = subtrees_of_children(element.get(), large, automation_.with_subtree.get());
  FetchedElement fetched{std::move(element)};
  for (UiaElement& child : children) {
    UiaElement& whole = subtrees[CachedProperties(child.get()).runtime_id()];
    const auto extent = extents.find(child.get());
    if (whole && extent != extents.end() && extent->second == Extent::Small) {
      if (is_within_limits(depth))
        fetched.children.push_back(from_cache(std::move(whole), depth + 1));
    } else if (has_room(depth)) {
      first_big_window_ = holder != children.end() && &child == &*holder ? big_window : nullptr;
      fetched.children.push_back(
          fetch(std::move(child), depth + 1,
                extent == extents.end() ? std::nullopt : std::optional(extent->second)));
    }
  }
  return fetched;
}

}  // namespace deskhand::win
