// Fetches a window's elements in few requests. It fetches whole subtrees where that is safe, and
// one level at a time near a big list, a big grid or a long page. Of these three, it fetches first
// what is on screen.
#pragma once

#include <map>
#include <set>

#include "os/windows/job.hpp"
#include "platform/platform.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

struct FetchedElement {
  /// The element has its properties cached.
  UiaElement element;
  std::vector<FetchedElement> children;
  /// This is set for a big container, of which only some children were fetched.
  bool is_partial = false;
  /// The walk through a big container passed over some of its children, or ended before the last.
  bool has_skipped_rows = false;
  /// This is set for a page whose descendants were fetched only where they are on screen.
  bool lacks_offscreen = false;
  /// The row was on screen only while it was fetched.
  bool is_scrolled_away = false;

  CachedProperties properties() const { return CachedProperties(element.get()); }
};

/// A cell of a grid that has no rows counts as a row too.
bool is_row(const CachedProperties& properties);
/// Returns whether the row holds only headers, as the first row of a WinForms grid does.
bool is_header_row(const FetchedElement& row);

/// Wine 10's UI Automation returns E_NOTIMPL for several calls that Windows has, and caches neither
/// children nor subtrees. Wherever a call returns E_NOTIMPL, the fetcher uses older and slower
/// calls, down to one FindAllBuildCache for each element. These fallbacks exist so that deskhand
/// runs, and can be tested, on Wine. They are not expected to run on Windows.
class Fetcher {
 public:
  /// After `time`, the fetcher adds no more elements, and what it has is cut short.
  Fetcher(const Automation& automation, const ReadRequest& request, Heartbeat& heartbeat,
          Duration time = std::chrono::hours{1})
      : automation_(automation), request_(request), heartbeat_(heartbeat), time_limit_(time) {}

  /// Returns the window's own element, or null if the window has gone. This first request shows
  /// whether UI Automation answers at all.
  UiaElement fetch_window(HWND window);
  FetchedElement fetch(UiaElement window) { return fetch(std::move(window), 0); }

  /// Returns the container's rows that have this name, on screen or not, up to ten. Returns nothing
  /// if the container cannot look rows up, or if the lookup fails.
  std::optional<std::vector<FetchedElement>> rows_named(IUIAutomationElement* container,
                                                        const std::string& name);
  /// Adds the given rows to the grid's children, unless they are there already. If the grid's
  /// children are cells, it adds the given cells. A virtual grid may scroll to provide them.
  void add_cells(FetchedElement& grid, Span rows, Span columns);

  /// Call this after rows were added to a list, whose children from `first_added` on are those
  /// rows. A virtual list may have scrolled to give them.
  void note_scrolling(FetchedElement& list, std::size_t first_added);

  /// Returns the text of the first selected item, or an empty string if no item is selected.
  /// Returns nothing if the container does not report its selection.
  std::optional<std::string> selection_of(IUIAutomationElement* container);
  std::optional<std::string> document_text(IUIAutomationElement* element, int max_characters);
  std::optional<std::string> visible_text(IUIAutomationElement* element);
  /// These two return an empty text if the element has no selection, or the cell has no formula.
  std::string selected_text(IUIAutomationElement* element);
  std::string formula_of(IUIAutomationElement* cell);

  /// Returns whether elements may be missing, because a limit was reached or a call failed.
  bool cut_short() const { return cut_short_; }
  bool has_scrolled() const { return has_scrolled_; }
  /// After a request has timed out, the program is still busy with it, and is asked nothing more.
  bool has_timed_out() const { return has_timed_out_; }

 private:
  /// What a search of a subtree has shown.
  enum class Extent : std::uint8_t { Small, HoldsBigContainer, ManyElements };

  // fetcher.cpp
  void allow_next_request();
  /// Returns `element`, which is null if it has gone. Throws for any other failure.
  static UiaElement unless_gone(HRESULT result, UiaElement& element, std::string_view what);
  UiaElement updated(IUIAutomationElement* element, IUIAutomationCacheRequest* request);
  /// Marks the fetch as cut short if a call that should have returned elements has failed.
  /// Otherwise a selector could take a match as unique although its twin was not read.
  void note_if_failed(HRESULT result) { cut_short_ = cut_short_ || FAILED(result); }
  /// `array` may be null, because a call that finds no element can succeed without an array.
  std::vector<UiaElement> elements_in(IUIAutomationElementArray* array);
  FetchedElement from_cache(UiaElement element, int depth);
  std::vector<UiaElement> children_of(IUIAutomationElement* element);
  /// Both count an element that is about to be added. `has_room` also checks the time.
  bool is_within_limits(int depth);
  bool has_room(int depth);
  FetchedElement fetch(UiaElement element, int depth, std::optional<Extent> extent = {});
  Extent survey(IUIAutomationElement* element);
  FetchedElement fetch_surveyed(UiaElement element, Extent extent, int depth);
  FetchedElement fetch_by_level(UiaElement element, int depth);
  /// Returns whether the element is, or is known to hold, the container that a search has found.
  bool holds_first_big(const CachedProperties& element) const;
  std::map<std::vector<int>, UiaElement> subtrees_of_children(
      IUIAutomationElement* parent, const std::vector<IUIAutomationElement*>& left_out,
      IUIAutomationCacheRequest* request);
  std::set<std::vector<int>> flat_children(IUIAutomationElement* parent,
                                           const std::vector<UiaElement>& children);

  // pages.cpp
  static bool is_page(const CachedProperties& properties);
  FetchedElement fetch_page(UiaElement page, int depth);
  std::optional<FetchedElement> fetch_on_screen(IUIAutomationElement* page, int depth);
  void complete_clipped_rows(FetchedElement& fetched, const Rect& view, int depth);
  FetchedElement fetch_in_parts(UiaElement element, int depth);

  // rows.cpp
  struct RowWalk {
    bool has_shown_row = false;
    bool has_estimated = false;
    bool has_searched = false;
    /// The number of consecutive rows that were off screen.
    int offscreen_rows = 0;
  };
  UiaElement jump(const FetchedElement& container, RowWalk& walk, IUIAutomationTreeWalker& walker);
  FetchedElement fetch_row(UiaElement row, bool has_subtree, int depth);
  bool is_big(const CachedProperties& properties);
  FetchedElement fetch_rows_on_screen(UiaElement container, int depth);
  std::optional<int> estimated_top_row(const CachedProperties& grid);
  UiaElement row_of_grid(IUIAutomationElement* grid, int row, IUIAutomationTreeWalker& walker);
  UiaElement first_row_on_screen(const FetchedElement& container);

  // far_rows.cpp
  class GridRows;
  bool add_next_sibling(GridRows& known, int row, IUIAutomationTreeWalker& walker);
  /// Realizes the element if it is a placeholder.
  void realize(const UiaElement& element);

  const Automation& automation_;
  const ReadRequest& request_;
  Heartbeat& heartbeat_;
  Deadline time_limit_;
  /// The window of the big container that the latest search has found, if the container has a
  /// window.
  HWND first_big_window_ = nullptr;
  /// The runtime id of that container.
  std::vector<int> first_big_id_;
  std::map<HWND, bool> is_long_list_;
  std::size_t count_ = 0;
  bool cut_short_ = false;
  bool has_timed_out_ = false;
  bool has_scrolled_ = false;
  bool has_subtrees_ = true;
  bool is_in_page_ = false;
};

}  // namespace deskhand::win
