// Fetches a long page, or any other subtree with very many elements.
#include <algorithm>
#include <utility>

#include "platform/windows/accessibility/uia/fetch/conditions.hpp"
#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"

namespace deskhand::win {
namespace {

bool holds_element(const FetchedElement& fetched, const std::string& key) {
  return key_of_element(fetched.properties()) == key ||
         std::ranges::any_of(fetched.children, [&](const FetchedElement& child) {
           return holds_element(child, key);
         });
}

}  // namespace

bool Fetcher::is_page(const CachedProperties& properties) {
  if (collection_roles.has(properties.role())) return false;
  const std::string framework = properties.text(UIA_FrameworkIdPropertyId);
  if (properties.role() == Role::Document && (framework == "Chrome" || framework == "Gecko"))
    return true;
  // The view size is the percentage of the content that is on screen. WPF does not report what is
  // scrolled away as off screen.
  return framework != "WPF" && properties.is(UIA_ScrollVerticallyScrollablePropertyId) &&
         properties.get<double>(UIA_ScrollVerticalViewSizePropertyId).value_or(100) < 10;
}

FetchedElement Fetcher::fetch_page(UiaElement page, int depth) {
  constexpr Duration time_for_whole_page{5000};
  const std::size_t count_before = count_;

  std::optional<FetchedElement> shown = fetch_on_screen(page.get(), depth);

  if (shown && (!shown->lacks_offscreen || (request_.reach == Reach::OnScreen &&
                                            (!request_.target || request_.target->route.empty() ||
                                             holds_element(*shown, request_.target->key)))))
    return *std::move(shown);

  // The rest of the page is added only if it arrives whole and in time.
  const std::size_t count_on_screen = std::exchange(count_, count_before);
  const bool was_cut_short = std::exchange(cut_short_, false);
  const Deadline outer_limit = std::exchange(time_limit_, time_limit_.within(time_for_whole_page));
  is_in_page_ = true;
  FetchedElement whole = fetch(std::move(page), std::max(depth, 1), Extent::ManyElements);
  is_in_page_ = false;
  time_limit_ = outer_limit;
  const bool keeps_shown = cut_short_ && shown;
  cut_short_ = cut_short_ || was_cut_short;
  if (keeps_shown) count_ = count_on_screen;
  return keeps_shown ? *std::move(shown) : std::move(whole);
}

/// The program still looks at every element, but an element off screen costs it only two
/// properties. Returns nothing if the core cannot filter.
std::optional<FetchedElement> Fetcher::fetch_on_screen(IUIAutomationElement* page, int depth) {
  UiaElement filtered =
      automation_.on_screen_subtree ? updated(page, automation_.on_screen_subtree.get()) : nullptr;
  if (!filtered) return std::nullopt;
  FetchedElement shown = from_cache(std::move(filtered), depth);
  if (const std::optional<Rect> view = shown.properties().bounds())
    complete_clipped_rows(shown, *view, depth);
  allow_next_request();
  UiaElement other;
  const UiaCondition offscreen =
      Conditions{*automation_.core}.equal(UIA_IsOffscreenPropertyId, true);
  const HRESULT result = offscreen
                             ? page->FindFirstBuildCache(TreeScope_Descendants, offscreen.get(),
                                                         automation_.texts_alone.get(), out(other))
                             : E_NOTIMPL;
  shown.lacks_offscreen = FAILED(result) || other;
  return shown;
}

/// A row is read whole or not at all, so a row at the edge of the view gets its other cells.
void Fetcher::complete_clipped_rows(FetchedElement& fetched, const Rect& view, int depth) {
  for (FetchedElement& child : fetched.children) {
    const CachedProperties properties = child.properties();
    const Rect bounds = properties.bounds().value_or(view);
    const bool is_inside = bounds.x > view.x && bounds.y > view.y &&
                           bounds.right() < view.right() && bounds.bottom() < view.bottom();
    if (!Roles{Role::ListItem, Role::DataItem}.has(properties.role()) || is_inside ||
        bounds.height >= view.height) {
      complete_clipped_rows(child, view, depth + 1);
    } else if (UiaElement whole = updated(child.element.get(), automation_.with_subtree.get())) {
      child = from_cache(std::move(whole), depth + 1);
    }
  }
}

/// Uses many small requests, so that the program stays responsive and the fetch can stop in time.
FetchedElement Fetcher::fetch_in_parts(UiaElement element, int depth) {
  // An element with so few children is taken to be a wrapper around most of the page.
  constexpr std::size_t few = 4;
  std::vector<UiaElement> children = children_of(element.get());
  FetchedElement fetched{std::move(element)};
  for (UiaElement& child : children) {
    if (!has_room(depth)) break;
    const bool may_be_wrapper =
        children.size() <= few &&
        Roles{Role::Pane, Role::Group, Role::Custom}.has(CachedProperties(child.get()).role());
    fetched.children.push_back(
        fetch(std::move(child), depth + 1,
              may_be_wrapper ? std::optional(Extent::ManyElements) : std::nullopt));
  }
  return fetched;
}

}  // namespace deskhand::win
