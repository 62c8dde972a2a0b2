// Views of a window: snapshots, raw trees, and the part of either that a budget holds.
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
  /// The same for two views of a window that show the same.
  std::string id;
  std::vector<Element> elements;
  std::size_t omitted = 0;
  /// The command that shows what was omitted.
  std::string more;
  bool with_bounds = false;
  /// The window was too large or too deep to read whole. Only `dump_tree` tells.
  bool cut_short = false;
  /// Set, with no `elements`, where the view is given as what differs from an earlier one.
  std::optional<Changes> changes;
};

struct ViewRequest {
  std::optional<WindowTarget> window;
  std::optional<TargetQuery> root;
  /// In place of the window: its frontmost surface of that kind.
  std::optional<Surface> surface;
  /// Keeps the elements that have this in their name or id.
  std::string filter;
  /// Keeps the elements of these roles; empty keeps all.
  Roles roles;
  bool all = false;
  bool offscreen = false;
  bool skeleton = false;
  /// The id of an earlier view.
  std::optional<std::string> since;
  bool with_bounds = false;
  /// For `dump_tree`.
  bool with_refs = false;
  /// In levels of the program's own tree.
  std::optional<std::size_t> depth;
  std::size_t budget = default_budget;
};

View take_snapshot(Session& session, ViewRequest request);

/// Every node as the program reports it.
View dump_tree(Session& session, const ViewRequest& request);

/// The default view of a window that has just been read.
View view_of(Session& session, const WindowSnapshot& snapshot, std::size_t budget);

/// `after` is all that the window's view now holds.
View changes_of(Session& session, const WindowSnapshot& snapshot, const std::vector<Element>& after,
                Changes changes, std::size_t budget);

/// Why a window shows no controls, and what can be done.
std::string explain_empty(Session& session, const Window& window);

}  // namespace deskhand
