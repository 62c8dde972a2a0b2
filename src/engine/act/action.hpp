// The pipeline of one action: find the target, plan the route, take the locks, check, send, wait
// for the program to settle, and report what happened.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/act/request.hpp"
#include "engine/act/sent_action.hpp"
#include "engine/read/motion_log.hpp"
#include "engine/read/snapshot.hpp"
#include "view/diff.hpp"

namespace deskhand {

/// What an action caused. The first value that fits is reported.
enum class Effect : std::uint8_t { Dialog, Closed, Changed, Pending, Unchanged };

struct Outcome {
  Verb verb = Verb::Click;
  /// The control as it was before the action.
  std::optional<Element> target;
  /// The target as the caller wrote it, if the target is a point.
  std::string point_name;
  std::optional<Point> point;
  /// The window that was acted on. It has no ref if a point lies on no window that can be listed.
  Window window;
  Via via = Via::Nothing;
  Effect effect = Effect::Unchanged;
  bool rebound = false;
  /// For an action that sets a value: whether the edit was ended, as by leaving the field.
  std::optional<bool> committed;
  /// The action is a `select --remove`.
  bool deselects = false;
  /// The text or keys may have gone into a password field, so the reply must not repeat them.
  bool is_private = false;
  std::vector<Window> opened;
  std::vector<Window> closed;

  Report report = Report::View;
  /// The view of the dialog that opened, or else of the window, or else of the window's owner. It
  /// is empty if none of them can be read, and it has elements only for `Report::View`.
  std::optional<View> view;
  Changes changes;
  /// The diff that was asked for is longer than the view, so `view` has its elements instead.
  bool view_replaces_diff = false;
};

/// Runs the whole pipeline.
Outcome act(Session& session, const ActionRequest& request);

/// Runs the second half of the pipeline: calls `send`, waits for the target's window to settle, and
/// reports what happened there. `send` may move `target` to the control that it operates, or to a
/// later reading.
Outcome send_and_settle(Session& session, const ActionRequest& request, ResolvedTarget& target,
                        const std::function<SentAction(MotionLog&)>& send);

std::string_view name_of(Effect effect);

}  // namespace deskhand
