// Finds the live control that a target (a ref or a selector) names.
//
// The resolver never guesses:
// - It reads the window again for every target, and never answers from an earlier snapshot.
// - A ref resolves to the control that it was issued for. If that control was rebuilt, the ref
//   moves only if exactly one control has the same description. Position alone never decides.
// - A ref is refused once its control belongs to another record, page or question.
// - A selector must have exactly one best match, unless `nth` picks a match.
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
  /// The window in which a selector is searched. If the target is a ref, the ref must be in this
  /// window or in one of its dialogs or popups.
  std::optional<WindowTarget> window;
  /// For a selector: the container to search in.
  std::optional<Target> in;
  /// For a selector: which match to take, counted from 1.
  std::optional<std::size_t> nth;
  /// For a selector: how long to wait for a match.
  Duration timeout{5000};
  /// For a selector: the action that follows. A control that can take the action is preferred.
  std::optional<Action> action;
};

enum class Points : std::uint8_t { Refused, Allowed };

/// Throws if the query could never name a control (or a point, where points are allowed). Does not
/// use the desktop.
void validate(const TargetQuery& query, Points points = Points::Refused);

enum class Purpose : std::uint8_t {
  Read,
  /// The control must be enabled and not blocked. Its name and its surroundings must be the same as
  /// when its ref was printed.
  Act,
};

/// Where the pointer must go, and which window must be on top at that point.
struct PointerTarget {
  Point point;
  /// The handle of the window that must be on top, or 0 for the bare desktop.
  std::uint64_t window_handle = 0;
  /// A menu or popup of the same program is also accepted at the point.
  bool or_own_popup = false;
  /// The expected window is the target's own window, so raising it would uncover the point.
  bool can_be_raised = false;
};

/// A target as it was found on the desktop. The target is one of these:
/// - A control: `ref` is set, and `node` is the control's index in `snapshot`.
/// - A window: `ref` is empty, and `node` is 0. The snapshot's tree may be unread.
/// - A point: `pointer` is set, and the other fields describe the control or window that the point
///   belongs to.
///
/// `control` and `element` may be called only if the tree was read.
struct ResolvedTarget {
  WindowSnapshot snapshot;
  NodeIndex node = no_node;
  ElementRef ref;
  /// The control was rebuilt after the ref was issued, and the ref has moved to the new control.
  bool rebound = false;
  /// A window listing that has at least the windows of the control's process.
  std::vector<Window> listed;

  /// This is set if the target is a point. If `ref` is empty, `snapshot` may hold only its window.
  /// That window has no ref if it does not appear in the window list.
  std::optional<PointerTarget> pointer;

  const Node& control() const { return snapshot.tree()[node]; }
  Element element() const;
};

/// Resolves a ref or a selector. The result's snapshot holds at least what `request` asks for.
ResolvedTarget resolve(Session& session, const TargetQuery& query, Purpose purpose,
                       const ReadRequest& request = {});

/// Reads the window again, and returns the same control in the new snapshot. Throws `stale_ref` if
/// the control is gone.
ResolvedTarget reread(Session& session, const ResolvedTarget& earlier, ReadRequest request);

/// Throws `blocked` or `disabled` unless a person could operate the control now.
void require_usable(const ResolvedTarget& resolved);

/// Returns whether a modal dialog that is drawn inside the window blocks input to `node`.
bool is_behind_inner_dialog(const Tree& tree, NodeIndex node);

}  // namespace deskhand
