// Reads the windows, or the container, in which a selector is searched.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// A node of one of the snapshots in `SelectorScopes`.
struct Match {
  const WindowSnapshot* snapshot = nullptr;
  NodeIndex node = no_node;
  /// See `WantedName::distance`.
  int distance = 0;

  const Node& control() const { return snapshot->tree()[node]; }
  bool blocked() const {
    return snapshot->window.behind_modal || is_behind_inner_dialog(snapshot->tree(), node);
  }
};

struct SelectorScopes {
  /// A window has several snapshots if its first read left out a part of it.
  std::deque<WindowSnapshot> snapshots;
  /// For each snapshot, the root of the subtree that is searched.
  std::vector<Match> roots;
  std::vector<Window> listed;
  /// A window that could not be read because a modal dialog blocks it.
  std::optional<Window> blocked;

  void add(WindowSnapshot snapshot, NodeIndex root);
};

SelectorScopes read_scopes(Session& session, const TargetQuery& query, const ReadRequest& request);

}  // namespace deskhand
