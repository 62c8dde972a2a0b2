// Overhears what programs and the notification server tell each other on the session bus.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/notifications/log.hpp"

namespace deskhand {

inline constexpr const char* notifications_name = "org.freedesktop.Notifications";

class NotificationMonitor {
 public:
  /// Null where the bus allows no monitor. What it hears goes into `log`.
  static std::unique_ptr<NotificationMonitor> open(const std::string& address, std::string bus_id,
                                                   NotificationLog log, Deadline deadline);

  NotificationMonitor(Bus bus, std::string bus_id, NotificationLog log)
      : bus_(std::move(bus)), bus_id_(std::move(bus_id)), log_(std::move(log)) {}

  /// Takes in what has come, waiting for it until the deadline at most. False once the bus has
  /// gone.
  bool hear(Deadline deadline);

  /// The id of the notification whose sender was last told of an action.
  std::optional<std::uint64_t> last_invoked;

 private:
  void take(sd_bus_message* message);

  Bus bus_;
  std::string bus_id_;
  NotificationLog log_;
  /// By sender and serial. The server's answer gives the id.
  std::map<std::pair<std::string, std::uint64_t>, LoggedNotification> unanswered_;
};

}  // namespace deskhand
