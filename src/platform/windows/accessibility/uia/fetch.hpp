// Fetches a window's elements in few requests: whole subtrees where that is safe, level by level
// near a big list or grid, and only the rows of that which are on screen.
#pragma once

#include "os/windows/job.hpp"
#include "platform/platform.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

struct FetchedElement {
  /// With its properties cached.
  UiaElement element;
  std::vector<FetchedElement> children;
  /// A big container, of which only some children were fetched.
  bool is_partial = false;
};

class Fetcher {
 public:
  Fetcher(const Automation& automation, const ReadRequest& request, Heartbeat& heartbeat)
      : automation_(automation), request_(request), heartbeat_(heartbeat) {}

  /// The window's own element, which shows whether UI Automation answers at all.
  UiaElement first_contact(HWND window);
  FetchedElement fetch(UiaElement element, int depth = 0);

  /// The rows of that name, wherever they are. Nothing unless that is surely all of them.
  std::optional<std::vector<FetchedElement>> rows_named(IUIAutomationElement* container,
                                                        const std::string& name);
  /// Adds the rows of a grid that are not among its children yet, or of a flat one those cells.
  /// A virtual grid may scroll to give them.
  void add_cells(FetchedElement& grid, Span rows, Span columns);

  /// The name of what is selected in `container`.
  std::optional<std::string> selection_of(IUIAutomationElement* container);
  std::optional<std::string> document_text(IUIAutomationElement* element, int max_characters);

  bool cut_short() const { return cut_short_; }

 private:
  /// Allows the next call its time.
  void beat() { heartbeat_.allow(time_for_request); }
  UiaElement updated(IUIAutomationElement* element, IUIAutomationCacheRequest* request);
  bool is_big(const CachedProperties& properties) const;
  bool may_hold_big(IUIAutomationElement* element);
  FetchedElement from_cache(UiaElement element, int depth);
  std::vector<UiaElement> children_of(IUIAutomationElement* element);
  FetchedElement fetch_rows_on_screen(UiaElement container, int depth);
  UiaElement first_row_on_screen(IUIAutomationElement* container, IUIAutomationTreeWalker& walker);
  /// With its properties cached, and realized if it was a placeholder.
  UiaElement real(const UiaElement& element);
  bool has_room(int depth);

  const Automation& automation_;
  const ReadRequest& request_;
  Heartbeat& heartbeat_;
  std::size_t count_ = 0;
  bool cut_short_ = false;
  bool has_subtrees_ = true;
};

}  // namespace deskhand::win
