// Fetches rows that need not be on screen, by their names or by their numbers.
#include <algorithm>
#include <set>
#include <span>

#include "platform/windows/accessibility/uia/fetch/fetcher.hpp"
#include "platform/windows/accessibility/uia/scrolling.hpp"

namespace deskhand::win {
namespace {

/// Returns the row's number in its grid, which its cells report.
std::optional<int> grid_row_of(const FetchedElement& row) {
  for (const FetchedElement& cell : row.children) {
    if (const auto number = cell.properties().get<double>(UIA_GridItemRowPropertyId))
      return static_cast<int>(*number);
  }
  return std::nullopt;
}

}  // namespace

/// Remembers which rows and cells a grid has while further rows are added.
class Fetcher::GridRows {
 public:
  explicit GridRows(FetchedElement& grid) : grid_(grid) {
    for (std::size_t place = 0; place < grid.children.size(); ++place) note(place);
  }

  bool has(IUIAutomationElement* element) const {
    return ids_.contains(CachedProperties(element).runtime_id());
  }
  /// Returns null if the grid lacks that row.
  IUIAutomationElement* row(int number) const {
    return places_.contains(number) ? grid_.children[places_.at(number)].element.get() : nullptr;
  }
  void add(FetchedElement child) {
    grid_.children.push_back(std::move(child));
    note(grid_.children.size() - 1);
  }

 private:
  void note(std::size_t place) {
    ids_.insert(grid_.children[place].properties().runtime_id());
    if (const std::optional<int> number = grid_row_of(grid_.children[place]))
      places_[*number] = place;
  }

  FetchedElement& grid_;
  std::set<std::vector<int>> ids_;
  std::map<int, std::size_t> places_;
};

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

/// One request brings the row that follows a known row, unless that row is still virtual.
bool Fetcher::add_next_sibling(GridRows& known, int row, IUIAutomationTreeWalker& walker) {
  IUIAutomationElement* previous = known.row(row - 1);
  if (previous == nullptr) return false;
  allow_next_request();
  UiaElement next;
  walker.GetNextSiblingElementBuildCache(previous, automation_.with_subtree.get(), out(next));
  if (!next || known.has(next.get())) return false;
  FetchedElement sibling = from_cache(std::move(next), 1);
  if (grid_row_of(sibling) != row) return false;
  known.add(std::move(sibling));
  return true;
}

void Fetcher::add_cells(FetchedElement& grid, Span rows, Span columns) {
  allow_next_request();
  const auto pattern = pattern_of<IUIAutomationGridPattern>(grid.element.get(), UIA_GridPatternId);
  Com<IUIAutomationTreeWalker> walker;
  automation_.core->get_ControlViewWalker(out(walker));
  if (!pattern || !walker) return;
  const std::vector<int> grid_id = grid.properties().runtime_id();
  const std::size_t first_added = grid.children.size();
  const bool has_whole_rows = grid.properties().role() != Role::Tree && has_subtrees_;
  GridRows known(grid);
  const auto add = [&](UiaElement element) {
    if (!element || known.has(element.get())) return;
    // A row holds no big list, so it is fetched without a search for such a list.
    UiaElement whole = has_whole_rows && is_row(CachedProperties(element.get()))
                           ? updated(element.get(), automation_.with_subtree.get())
                           : nullptr;
    known.add(whole ? from_cache(std::move(whole), 1) : fetch(std::move(element), 1));
  };
  for (int row = rows.begin; row < rows.end && has_room(1); ++row) {
    if (known.row(row) != nullptr || (has_whole_rows && add_next_sibling(known, row, *walker)))
      continue;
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
      add(updated(item.get(), automation_.element_alone.get()));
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
