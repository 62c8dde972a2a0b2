#include "platform/linux/notifications/monitor.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/platform.hpp"

namespace deskhand {
namespace {

std::string or_empty(const char* text) { return text == nullptr ? "" : text; }

/// Reads the arguments of a Notify call.
LoggedNotification read_notify(Reply arguments) {
  constexpr std::size_t max_text_length = 2000;
  constexpr std::size_t max_choices = 16;
  const auto text = [&] { return elide_middle(arguments.text(), max_text_length); };
  LoggedNotification entry{.received_at = wall_time()};
  MonitoredNotification& notification = entry.notification;
  notification.app = text();
  // The next two arguments, the replaced id and the icon, are not needed.
  arguments.natural();
  arguments.text();
  notification.title = text();
  notification.body = text();
  const std::vector<std::string> actions = arguments.texts();
  for (std::size_t at = 0; at + 1 < actions.size() && notification.choices.size() < max_choices;
       at += 2) {
    notification.choices.push_back({elide_middle(actions[at], max_text_length),
                                    elide_middle(actions[at + 1], max_text_length)});
  }
  if (arguments.enter('a')) {
    while (arguments.enter('e')) {
      if (arguments.text() == "urgency" && arguments.enter('v')) {
        entry.urgency = arguments.byte();
        arguments.leave();
      }
      arguments.leave();
    }
  }
  return entry;
}

}  // namespace

std::unique_ptr<NotificationMonitor> NotificationMonitor::open(const std::string& address,
                                                               std::string bus_id,
                                                               NotificationLog log,
                                                               Deadline deadline) {
  Bus bus = connect_bus(address, BusKind::Monitor);
  const std::string sent =
      formatted("type='method_call',interface='{}',member='Notify'", notifications_name);
  const std::string from_server = formatted("sender='{}'", notifications_name);
  bool allowed = false;
  Pipeline calls;
  calls.call(
      bus.get(), bus_daemon(), "org.freedesktop.DBus.Monitoring", "BecomeMonitor",
      [&](Reply& reply) { allowed = !reply.failed(); }, "asu", 2, sent.c_str(), from_server.c_str(),
      0);
  calls.wait(deadline, unresponsive_after);
  return allowed ? std::make_unique<NotificationMonitor>(std::move(bus), std::move(bus_id),
                                                         std::move(log))
                 : nullptr;
}

bool NotificationMonitor::receive(Deadline deadline) {
  sd_bus_wait(bus_.get(),
              static_cast<std::uint64_t>(std::chrono::microseconds(deadline.remaining()).count()));
  for (;;) {
    BusMessage message;
    const int result = sd_bus_process(bus_.get(), out(message));
    if (message) take(message.get());
    if (result <= 0) return result == 0;
  }
}

void NotificationMonitor::take(sd_bus_message* message) {
  const std::string sender = or_empty(sd_bus_message_get_sender(message));
  std::uint64_t serial = 0;
  if (sd_bus_message_is_method_call(message, notifications_name, "Notify") > 0) {
    // Calls that get no answer must not accumulate.
    constexpr std::size_t max_unanswered = 256;
    if (unanswered_.size() >= max_unanswered) unanswered_.clear();
    sd_bus_message_get_cookie(message, &serial);
    unanswered_[{sender, serial}] = read_notify(Reply(message));
  } else if (sd_bus_message_is_signal(message, notifications_name, "ActionInvoked") > 0) {
    last_invoked = Reply(message).natural();
  } else if (sd_bus_message_is_signal(message, notifications_name, "NotificationClosed") > 0) {
    log_.forget(bus_id_ + sender, Reply(message).natural());
  } else if (sd_bus_message_get_reply_cookie(message, &serial) >= 0) {
    auto answered =
        unanswered_.extract({or_empty(sd_bus_message_get_destination(message)), serial});
    if (!answered || Reply(message).failed()) return;
    LoggedNotification& entry = answered.mapped();
    entry.server = bus_id_ + sender;
    entry.notification.id = Reply(message).natural();
    log_.update([&](NotificationLog::Entries& entries) {
      // A notification with a known id replaces the earlier entry, and keeps that entry's position.
      const auto same = std::ranges::find_if(entries, [&](const LoggedNotification& other) {
        return other.server == entry.server && other.notification.id == entry.notification.id;
      });
      (same == entries.end() ? entries.emplace_back() : *same) = entry;
    });
  }
}

}  // namespace deskhand
