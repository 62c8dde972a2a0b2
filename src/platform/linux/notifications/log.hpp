// The log of notifications that the monitor saw being sent, and has not yet seen being closed. The
// log is a file, so that one command can act on a notification that another command recorded.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

struct LoggedNotification {
  /// The id of the bus, followed by the server's unique name on that bus. It is needed because a
  /// restarted server numbers its notifications from 1 again.
  std::string server;
  MonitoredNotification notification;
  std::uint64_t urgency = 1;
  /// The time at which the monitor saw the notification, in milliseconds since 1970.
  std::int64_t received_at = 0;
};

class NotificationLog {
 public:
  using Entries = std::vector<LoggedNotification>;

  explicit NotificationLog(const Context& context);

  /// Calls `edit` with the entries, oldest first, and stores the result. The log keeps at most 100
  /// entries, for one day.
  void update(const std::function<void(Entries&)>& edit) const;
  void forget(const std::string& server, std::uint64_t id) const;

 private:
  std::string folder_;
};

}  // namespace deskhand
