// Finds the live control that a target names, or throws rather than guess.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/session.hpp"
#include "model/element.hpp"
#include "model/target.hpp"

namespace deskhand {

struct TargetQuery {
  Target target;
  /// These three, and the timeout, apply to selectors. A ref must lie in `window` if one is given.
  std::optional<WindowTarget> window;
  std::optional<Target> in;
  std::optional<std::size_t> nth;
  Duration timeout{5000};
};

enum class Points : std::uint8_t { Refused, Allowed };

/// Throws for a query that could never name a control, or a point where those are allowed.
void validate(const TargetQuery& query, Points points = Points::Refused);

enum class Purpose : std::uint8_t {
  Read,
  /// The control must be enabled, not blocked, and not renamed since it was printed.
  Act,
};

/// Where the pointer is to go, and what must lie there.
struct PointerTarget {
  Point point;
  /// The native id of that layer; 0 for the bare desktop.
  std::uint64_t window_handle = 0;
  /// A menu or popup of the same program will do too.
  bool or_own_popup = false;
  /// The layer is the target's window, and raising that would uncover it.
  bool can_be_raised = false;
};

struct ResolvedTarget {
  WindowSnapshot snapshot;
  NodeIndex node = no_node;
  ElementRef ref;
  /// The ref was issued for a control that has been rebuilt since.
  bool rebound = false;
  /// The windows of the control's process, at least.
  std::vector<Window> listed;

  /// Set where the target is a point. Without a `ref`, only the window of `snapshot` need be
  /// filled, and that has no ref either where it is none that can be listed.
  std::optional<PointerTarget> pointer;

  const Node& control() const { return snapshot.tree()[node]; }
  Element element() const;
};

/// `request` gives the least that `snapshot` must hold.
ResolvedTarget resolve(Session& session, const TargetQuery& query, Purpose purpose,
                       const ReadRequest& request = {});

/// The same control in a fresh read of its window. Throws `stale_ref` if it has just gone.
ResolvedTarget reread(Session& session, const ResolvedTarget& earlier, ReadRequest request);

/// Throws `blocked` or `disabled` unless a person could work this node now.
void require_usable(const ResolvedTarget& resolved);

/// Whether a modal dialog inside the window keeps input from `node`.
bool is_behind_inner_dialog(const Tree& tree, NodeIndex node);

}  // namespace deskhand
