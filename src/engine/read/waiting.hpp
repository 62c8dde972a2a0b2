// Waits for a window, a state or value, a surface, a notification or an event. Each throws
// `timeout`.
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
  /// Its whole text.
  std::optional<std::string> value;
};

Matches wait_for_target(Session& session, const TargetCondition& condition, Until until,
                        Duration timeout);

Matches wait_for_window(Session& session, const WindowTarget& target, Until until,
                        Duration timeout);

Matches wait_for_surface(Session& session, const std::optional<WindowTarget>& window, Surface kind,
                         Until until, Duration timeout);

/// One that is there already counts.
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

/// In the order of `Event`.
std::vector<std::string> event_names();

/// Only what happens from now on counts. Returns the window that it happened to.
Window wait_for_event(Session& session, Event event, const std::optional<WindowTarget>& window,
                      Duration timeout, const std::function<bool(const Window&)>& counts = {});

}  // namespace deskhand
