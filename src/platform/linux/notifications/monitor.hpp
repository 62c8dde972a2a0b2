// Monitors the messages between programs and the notification server on the session bus.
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
  /// Starts a monitor that records notifications in `log`. Returns null if the bus allows no
  /// monitor.
  static std::unique_ptr<NotificationMonitor> open(const std::string& address, std::string bus_id,
                                                   NotificationLog log, Deadline deadline);

  NotificationMonitor(Bus bus, std::string bus_id, NotificationLog log)
      : bus_(std::move(bus)), bus_id_(std::move(bus_id)), log_(std::move(log)) {}

  /// Waits for messages, at most until the deadline, and processes them. Returns false if the
  /// connection to the bus is lost.
  bool receive(Deadline deadline);

  /// The id in the server's most recent ActionInvoked signal.
  std::optional<std::uint64_t> last_invoked;

 private:
  void take(sd_bus_message* message);

  Bus bus_;
  std::string bus_id_;
  NotificationLog log_;
  /// The Notify calls that the server has not answered yet, by sender and serial number. The answer
  /// gives the notification's id.
  std::map<std::pair<std::string, std::uint64_t>, LoggedNotification> unanswered_;
};

}  // namespace deskhand
