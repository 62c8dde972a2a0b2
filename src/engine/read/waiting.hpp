// Waits for a window, a control's state or value, a surface, a notification or an event. Each wait
// throws `timeout` if its condition is not met in time.
#pragma once

#include <optional>
#include <string>

#include "engine/desktop/notifications.hpp"
#include "engine/read/search.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

struct TargetCondition {
  TargetQuery target;
  StateTest states;
  /// If it is set, the control's whole text must equal this value.
  std::optional<std::string> value;
};

Matches wait_for_target(Session& session, const TargetCondition& condition, Until until,
                        Duration timeout);

Matches wait_for_window(Session& session, const WindowTarget& target, Until until,
                        Duration timeout);

Matches wait_for_surface(Session& session, const std::optional<WindowTarget>& window, Surface kind,
                         Until until, Duration timeout);

/// A notification that is already shown when the wait begins also counts.
std::vector<Notification> wait_for_notification(Session& session, const NotificationFilter& filter,
                                                Until until, Duration timeout);

enum class Event : std::uint8_t {
  WindowOpened,
  WindowClosed,
  AppLaunched,
  AppTerminated,
  FocusChanged,
  SurfaceAppeared,
  SurfaceDismissed
};

/// Returns the names of the events, in the order of `Event`.
std::vector<std::string> event_names();

/// Waits for an event that happens after this call begins, and returns the event's window. If
/// `counts` is given, only the windows that it accepts are considered.
Window wait_for_event(Session& session, Event event, const std::optional<WindowTarget>& window,
                      Duration timeout, const std::function<bool(const Window&)>& counts = {});

}  // namespace deskhand
