// Searches windows for controls by part of a name, either once or until a match appears or
// disappears.
#pragma once

#include <optional>
#include <vector>

#include "engine/session.hpp"
#include "model/target.hpp"
#include "view/match.hpp"
#include "view/render.hpp"

namespace deskhand {

struct SearchRequest {
  Search search;
  /// The window to search, together with its dialogs. If it is not set, every window except the
  /// caller's own is searched.
  std::optional<WindowTarget> window;
  /// The maximum depth, counted in levels of the program's own tree.
  std::optional<std::size_t> depth;
  bool with_bounds = false;
  std::size_t budget = default_budget;
  /// The number of matches that a wait needs.
  std::size_t min_matches = 1;
};

struct Matches {
  /// The best match comes first.
  std::vector<Element> elements;
  /// The windows that contain the elements.
  std::vector<Window> windows;
  /// The number of matches that did not fit the budget.
  std::size_t omitted = 0;
  /// A budget that would be large enough for all the matches.
  std::size_t needed = 0;
  bool with_bounds = false;
  /// This is false if a part was not searched. A note then names that part.
  bool is_complete = true;
};

Matches find_controls(Session& session, const SearchRequest& request);

enum class Until : std::uint8_t { Present, Gone };

/// Waits until matches are present or gone, or throws `timeout`. Items of closed menus do not count
/// as present.
Matches wait_for_controls(Session& session, const SearchRequest& request, Until until,
                          Duration timeout);

}  // namespace deskhand
