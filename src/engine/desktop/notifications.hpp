// Lists notifications, acts on them and dismisses them. There are two sources: the shell's
// accessibility tree, and the notifications that deskhand monitored as they were sent.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/session.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

struct Notification {
  /// The notification's position in the list, counted from 1.
  std::size_t index = 0;
  std::string app;
  std::string title;
  std::string body;
  std::vector<std::string> buttons;

  /// The refs are set if the notification was found in a tree. `button_refs` and `close_ref` are
  /// set only if the notification has such buttons.
  ElementRef ref;
  std::vector<ElementRef> button_refs;
  ElementRef close_ref;
  /// This is set if deskhand monitored the notification as it was sent.
  std::optional<MonitoredNotification> heard;
};

struct NotificationFilter {
  /// Part of the sender's name.
  std::string app;
  /// Part of the title or the body.
  std::string text;
};

struct NotificationList {
  std::vector<Notification> notifications;
  /// The reasons why the list may be incomplete.
  std::vector<std::string> gaps;
  /// The number of notifications that are shown but could not be listed.
  std::size_t unheard = 0;
};

NotificationList list_notifications(Session& session, const NotificationFilter& filter);

/// Identifies one notification: every field that is set must match. Indexes shift as notifications
/// come and go, so an index alone must never choose the notification to act on.
struct NotificationChoice {
  std::optional<std::size_t> index;
  std::optional<std::string> app;
  std::optional<std::string> title;
};

/// Presses the named button. Without a button, does what a click on the notification itself does.
Notification act_on_notification(Session& session, const NotificationChoice& choice,
                                 const std::optional<std::string>& button);

/// Dismisses the notification, and returns once it has disappeared.
Notification dismiss_notification(Session& session, const NotificationChoice& choice);

/// Dismisses the notifications of one sender, or all notifications if `app` is not set. Returns the
/// dismissed notifications that could be listed.
std::vector<Notification> dismiss_notifications(Session& session,
                                                const std::optional<std::string>& app);

/// Formats the notification for a message, such as `2 "Title" (app)`.
std::string short_label(const Notification& notification);

}  // namespace deskhand
