// notifications list, act and dismiss, and what `wait` shares with them.
#pragma once

#include <vector>

#include "commands/table/parameter.hpp"
#include "commands/table/result.hpp"
#include "engine/desktop/notifications.hpp"

namespace deskhand {

struct Listed {
  std::vector<Notification> notifications;
};

std::string as_text(const Listed& listed);
void write_json(const Listed& listed, Json& json);

Parameter sender_parameter();
NotificationFilter notification_filter(const Arguments& arguments);

}  // namespace deskhand
