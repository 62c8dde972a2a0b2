// The parts of the `notifications` commands that `wait` also uses.
#pragma once

#include <vector>

#include "commands/table/parameter.hpp"
#include "commands/table/result.hpp"
#include "engine/desktop/notifications.hpp"

namespace deskhand {

struct ListedNotifications {
  std::vector<Notification> notifications;
};

std::string as_text(const ListedNotifications& listed);
void write_json(const ListedNotifications& listed, Json& json);

Parameter sender_parameter();
NotificationFilter notification_filter(const Arguments& arguments);

}  // namespace deskhand
