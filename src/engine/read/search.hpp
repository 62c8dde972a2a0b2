// Searches windows for part of a name, once or until something appears or goes.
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
  /// That window and its dialogs; with none, every window but the caller's own.
  std::optional<WindowTarget> window;
  /// In levels of the program's own tree.
  std::optional<std::size_t> depth;
  bool with_bounds = false;
  std::size_t budget = default_budget;
  /// How many matches a wait needs.
  std::size_t min_matches = 1;
};

struct Matches {
  /// Best first.
  std::vector<Element> elements;
  /// The windows that they are in.
  std::vector<Window> windows;
  std::size_t omitted = 0;
  /// A budget that holds them all.
  std::size_t needed = 0;
  bool with_bounds = false;
};

Matches find_controls(Session& session, const SearchRequest& request);

enum class Until : std::uint8_t { Present, Gone };

/// Throws `timeout`. Items of closed menus do not count as present.
Matches wait_for_controls(Session& session, const SearchRequest& request, Until until,
                          Duration timeout);

}  // namespace deskhand
