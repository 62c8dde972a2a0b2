// Lists notifications and works them: through the shell's tree where there is one, else by what
// was heard sent.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/session.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

struct Notification {
  /// Its place in the list, from 1.
  std::size_t index = 0;
  std::string app;
  std::string title;
  std::string body;
  std::vector<std::string> buttons;

  /// These three are set where it is in a tree, the last two as far as it has those buttons.
  ElementRef ref;
  std::vector<ElementRef> button_refs;
  ElementRef close_ref;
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
  /// Why there may be others.
  std::vector<std::string> gaps;
  /// How many are shown, and could not be listed.
  std::size_t unheard = 0;
};

NotificationList list_notifications(Session& session, const NotificationFilter& filter);

/// What the caller expects. Places shift as notifications come and go, so one alone never acts.
struct NotificationChoice {
  std::optional<std::size_t> index;
  std::optional<std::string> app;
  std::optional<std::string> title;
};

/// With no button, what a click on the notification itself does.
Notification act_on_notification(Session& session, const NotificationChoice& choice,
                                 const std::optional<std::string>& button);

/// Returns once it has gone.
Notification dismiss_notification(Session& session, const NotificationChoice& choice);

/// Those of that sender, or every one. Returns the ones that could be listed.
std::vector<Notification> dismiss_notifications(Session& session,
                                                const std::optional<std::string>& app);

/// `2 "Title" (app)`
std::string short_label(const Notification& notification);

}  // namespace deskhand
