// Builds views of a window, for `snapshot` and `tree`. A view is the list of elements that is shown
// to the caller, cut to fit a budget.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/resolve/resolver.hpp"
#include "view/diff.hpp"
#include "view/prune.hpp"
#include "view/render.hpp"

namespace deskhand {

struct View {
  Window window;
  /// Two views of a window have the same id if they show the same content.
  std::string id;
  std::vector<Element> elements;
  std::size_t omitted = 0;
  /// The command that shows what was omitted.
  std::string more;
  bool with_bounds = false;
  /// The window was too large or too deep to read whole. Only `dump_tree` sets this field.
  bool cut_short = false;
  /// This is set if the view is given as its differences from an earlier view. `elements` is then
  /// empty.
  std::optional<Changes> changes;
};

struct ViewRequest {
  std::optional<WindowTarget> window;
  std::optional<TargetQuery> root;
  /// If it is set, the view shows the frontmost surface of this kind instead of the window.
  std::optional<Surface> surface;
  /// Keeps only the elements whose name or id contains this text.
  std::string filter;
  /// Keeps only the elements with these roles. An empty set keeps all elements.
  Roles roles;
  bool all = false;
  bool offscreen = false;
  bool skeleton = false;
  /// The id of an earlier view. If possible, only the changes since that view are returned.
  std::optional<std::string> since;
  bool with_bounds = false;
  /// Makes `dump_tree` issue refs. A snapshot always has refs.
  bool with_refs = false;
  /// The maximum depth, counted in levels of the program's own tree.
  std::optional<std::size_t> depth;
  std::size_t budget = default_budget;
};

View take_snapshot(Session& session, ViewRequest request);

/// Returns every node as the program reports it, without pruning.
View dump_tree(Session& session, const ViewRequest& request);

/// Returns the default view of a window that has just been read.
View view_of(Session& session, const WindowSnapshot& snapshot, std::size_t budget);

/// Returns a view that shows only `changes`, cut to the budget. `after` is the whole current view
/// of the window, which is stored for later comparisons.
View changes_of(Session& session, const WindowSnapshot& snapshot, const std::vector<Element>& after,
                Changes changes, std::size_t budget);

/// Returns a message that says why a window shows no controls, and what the caller can do.
std::string explain_empty(Session& session, const Window& window);

}  // namespace deskhand
