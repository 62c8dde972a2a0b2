// Fetches a window's elements in few requests. It fetches whole subtrees where that is safe, and
// one level at a time near a big list or grid. Of the big list or grid itself, it fetches only the
// rows on screen.
#pragma once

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
};

/// Wine 10's UI Automation returns E_NOTIMPL for several calls that Windows has, and caches neither
/// children nor subtrees. Wherever a call returns E_NOTIMPL, the fetcher uses older and slower
/// calls, down to one FindAllBuildCache for each element. These fallbacks exist so that deskhand
/// runs, and can be tested, on Wine. They are not expected to run on Windows.
class Fetcher {
 public:
  Fetcher(const Automation& automation, const ReadRequest& request, Heartbeat& heartbeat)
      : automation_(automation), request_(request), heartbeat_(heartbeat) {}

  /// Returns the window's own element, or null if the window has gone. This first request shows
  /// whether UI Automation answers at all.
  UiaElement fetch_window(HWND window);
  FetchedElement fetch(UiaElement element, int depth = 0);

  /// Returns the container's rows that have this name, on screen or not, up to ten. Returns nothing
  /// if the container cannot look rows up, or if the lookup fails.
  std::optional<std::vector<FetchedElement>> rows_named(IUIAutomationElement* container,
                                                        const std::string& name);
  /// Adds the given rows to the grid's children, unless they are there already. If the grid's
  /// children are cells, it adds the given cells. A virtual grid may scroll to provide them.
  void add_cells(FetchedElement& grid, Span rows, Span columns);

  /// Returns the name of the first selected item, or an empty string if no item is selected.
  /// Returns nothing if the container does not report its selection.
  std::optional<std::string> selection_of(IUIAutomationElement* container);
  std::optional<std::string> document_text(IUIAutomationElement* element, int max_characters);

  /// Returns whether elements may be missing, because a limit was reached or a call failed.
  bool cut_short() const { return cut_short_; }

 private:
  void allow_next_request() { heartbeat_.allow(time_for_request); }
  UiaElement updated(IUIAutomationElement* element, IUIAutomationCacheRequest* request);
  bool is_big(const CachedProperties& properties) const;
  bool may_hold_big(IUIAutomationElement* element);
  /// Marks the fetch as cut short if a call that should have returned elements has failed.
  /// Otherwise a selector could take a match as unique although its twin was not read.
  void note_if_failed(HRESULT result) { cut_short_ = cut_short_ || FAILED(result); }
  /// `array` may be null, because a call that finds no element can succeed without an array.
  std::vector<UiaElement> elements_in(IUIAutomationElementArray* array);
  FetchedElement from_cache(UiaElement element, int depth);
  std::vector<UiaElement> children_of(IUIAutomationElement* element);
  FetchedElement fetch_rows_on_screen(UiaElement container, int depth);
  UiaElement first_row_on_screen(IUIAutomationElement* container, IUIAutomationTreeWalker& walker);
  /// Realizes the element if it is a placeholder.
  void realize(const UiaElement& element);
  bool has_room(int depth);

  const Automation& automation_;
  const ReadRequest& request_;
  Heartbeat& heartbeat_;
  std::size_t count_ = 0;
  bool cut_short_ = false;
  bool has_subtrees_ = true;
};

}  // namespace deskhand::win
