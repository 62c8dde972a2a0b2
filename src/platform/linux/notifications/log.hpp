// The notifications that were heard sent, and not yet heard closed. They are kept in a file, so
// that one command can act on what another heard.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

struct LoggedNotification {
  /// The bus's id and the server's name on it: a server that starts again counts from 1.
  std::string server;
  MonitoredNotification notification;
  std::uint64_t urgency = 1;
  /// In milliseconds since 1970.
  std::int64_t heard_at = 0;
};

class NotificationLog {
 public:
  using Entries = std::vector<LoggedNotification>;

  explicit NotificationLog(const Context& context);

  /// Lets `edit` change the entries, which are oldest first, and stores the result.
  void update(const std::function<void(Entries&)>& edit) const;
  void forget(const std::string& server, std::uint64_t id) const;

 private:
  std::string folder_;
};

}  // namespace deskhand
