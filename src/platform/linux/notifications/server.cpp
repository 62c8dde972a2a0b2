#include "platform/linux/notifications/server.hpp"

#include <algorithm>
#include <atomic>
#include <set>
#include <thread>

#include <pthread.h>

#include "base/error.hpp"
#include "base/format.hpp"
#include "platform/linux/notifications/monitor.hpp"
#include "platform/platform.hpp"

namespace deskhand {
namespace {

constexpr const char* dunst_controls = "org.dunstproject.cmd0";

class ListeningThread : public NotificationListener {
 public:
  explicit ListeningThread(std::unique_ptr<NotificationMonitor> monitor)
      : monitor_(std::move(monitor)), thread_([this] { run(); }) {}
  ListeningThread(const ListeningThread&) = delete;
  ListeningThread& operator=(const ListeningThread&) = delete;
  ~ListeningThread() override {
    stop_ = true;
    thread_.join();
  }

 private:
  void run() {
    pthread_setname_np(pthread_self(), "notifications");
    for (bool connected = true; connected && !stop_;) {
      try {
        connected = monitor_->receive(Deadline(Deadline::max_block_time * 2));
      } catch (const Error&) {
        // A notification that could not be stored is treated as if the monitor had missed it.
        continue;
      }
    }
  }

  std::unique_ptr<NotificationMonitor> monitor_;
  std::atomic<bool> stop_{false};
  std::thread thread_;
};

/// The state that the server dunst reports. Other servers do not report their state.
struct DunstState {
  std::size_t shown = 0;
  std::size_t queued = 0;
  std::set<std::uint64_t> closed;
};

void read_history(Reply& reply, std::set<std::uint64_t>& ids) {
  if (!reply.enter('a')) return;
  while (reply.enter('a')) {
    while (reply.enter('e')) {
      if (reply.text() == "id" && reply.enter('v')) {
        ids.insert(reply.natural());
        reply.leave();
      }
      reply.leave();
    }
    reply.leave();
  }
}

class BusNotifications : public Notifications {
 public:
  explicit BusNotifications(Context context)
      : context_(std::move(context)),
        address_(variable(context_.environment, "DBUS_SESSION_BUS_ADDRESS")) {}

  bool are_shown_in(const Window& window, Deadline deadline) override {
    if (window.shell_part) return window.shell_part == Surface::Notifications;
    return window.kind != WindowKind::Main && find_server(deadline) &&
           window.process.pid == server_pid_;
  }

  std::unique_ptr<NotificationListener> listen(Deadline deadline) override {
    std::unique_ptr<NotificationMonitor> monitor = open_monitor(deadline);
    return monitor ? std::make_unique<ListeningThread>(std::move(monitor)) : nullptr;
  }

  NotificationHistory heard(Deadline deadline) override {
    if (!find_server(deadline)) return {.caveat = "no notification server is running"};
    const std::optional<DunstState> dunst = ask_dunst(deadline);
    NotificationHistory heard;
    for (const LoggedNotification& entry : still_open(dunst))
      heard.open.push_back(entry.notification);
    const std::size_t count = dunst ? dunst->shown + dunst->queued : 0;
    heard.unheard = count - std::min(count, heard.open.size());
    if (!dunst) {
      heard.caveat =
          "this server lists none itself: these are the ones that deskhand heard sent, and did not "
          "hear closed";
    } else if (heard.open.size() > count) {
      heard.caveat = formatted("only {} of these are still shown", count);
    }
    return heard;
  }

  void invoke(const MonitoredNotification& notification, const std::string& key,
              Deadline deadline) override {
    const std::optional<DunstState> dunst =
        find_server(deadline) ? ask_dunst(deadline) : std::nullopt;
    if (!dunst) throw cannot_invoke("this notification server has no control for actions");
    if (key != "default" && notification.choices.size() > 1)
      throw cannot_invoke(
          "dunst lets another program choose only the default action, or a sole one");
    const std::uint32_t position = position_of(notification, *dunst);
    const std::unique_ptr<NotificationMonitor> monitor = open_monitor(deadline);
    if (!command(dunst_controls, "NotificationAction", deadline, "u", position))
      throw cannot_invoke(
          "dunst 1.9 lets another program choose the action of its first notification only");
    const Deadline signal_deadline = deadline.within(unresponsive_after);
    while (monitor && !monitor->last_invoked && !signal_deadline.passed() &&
           monitor->receive(signal_deadline)) {
    }
    if (monitor && monitor->last_invoked == notification.id) return;
    throw Error(
        Code::Failed,
        monitor && monitor->last_invoked
            ? "dunst invoked the action of another notification, which had taken this one's place"
            : "dunst was asked, and told the sender of no action",
        "see what is there with `notifications list`")
        .after_delivery();
  }

  void dismiss(std::optional<std::uint64_t> id, Deadline deadline) override {
    if (!find_server(deadline)) return;
    const std::optional<DunstState> dunst = ask_dunst(deadline);
    if (!id && dunst) command(dunst_controls, "NotificationCloseAll", deadline);
    for (const LoggedNotification& entry : still_open(dunst)) {
      if (id && entry.notification.id != id) continue;
      command(notifications_name, "CloseNotification", deadline, "u",
              static_cast<std::uint32_t>(entry.notification.id));
      NotificationLog(context_).forget(entry.server, entry.notification.id);
    }
  }

 private:
  static Error cannot_invoke(const std::string& why) {
    return {Code::Unsupported, why,
            "click the notification itself: `capture --ocr` gives its point"};
  }

  static void await(Pipeline& calls, Deadline deadline) {
    if (calls.wait(deadline, unresponsive_after)) return;
    throw Error(Code::Unresponsive, "the notification server is not responding",
                "resume or end it");
  }

  Object server() const { return {server_name_, "/org/freedesktop/Notifications"}; }

  /// Asks the bus for the running server. A call to the server's well-known name would start a
  /// server.
  bool find_server(Deadline deadline) {
    if (!bus_) bus_ = connect_bus(address_, BusKind::Shared);
    const Object daemon = bus_daemon();
    Pipeline calls;
    calls.call(bus_.get(), daemon, daemon.bus.c_str(), "GetId",
               [&](Reply& reply) { bus_id_ = reply.text(); });
    calls.call(
        bus_.get(), daemon, daemon.bus.c_str(), "GetNameOwner",
        [&](Reply& reply) { server_name_ = reply.text(); }, "s", notifications_name);
    calls.call(
        bus_.get(), daemon, daemon.bus.c_str(), "GetConnectionUnixProcessID",
        [&](Reply& reply) { server_pid_ = reply.natural(); }, "s", notifications_name);
    await(calls, deadline);
    return !server_name_.empty();
  }

  std::unique_ptr<NotificationMonitor> open_monitor(Deadline deadline) {
    find_server(deadline);
    return NotificationMonitor::open(address_, bus_id_, NotificationLog(context_), deadline);
  }

  /// Calls a method of the server. Returns false if the server refuses.
  template <typename... Arguments>
  bool command(const char* interface, const char* member, Deadline deadline,
               Arguments... arguments) {
    Pipeline calls;
    bool accepted = false;
    calls.call(
        bus_.get(), server(), interface, member, [&](Reply& reply) { accepted = !reply.failed(); },
        arguments...);
    try {
      await(calls, deadline);
    } catch (Error& error) {
      throw std::move(error).after_delivery();
    }
    return accepted;
  }

  std::optional<DunstState> ask_dunst(Deadline deadline) {
    DunstState state;
    bool is_dunst = false;
    Pipeline calls;
    calls.get(bus_.get(), server(), dunst_controls, "displayedLength", [&](Reply& reply) {
      is_dunst = !reply.failed();
      state.shown = reply.natural();
    });
    calls.get(bus_.get(), server(), dunst_controls, "waitingLength",
              [&](Reply& reply) { state.queued = reply.natural(); });
    calls.call(bus_.get(), server(), dunst_controls, "NotificationListHistory",
               [&](Reply& reply) { read_history(reply, state.closed); });
    await(calls, deadline);
    return is_dunst ? std::optional(state) : std::nullopt;
  }

  /// Returns this server's logged notifications, except those that dunst closed while no monitor
  /// ran.
  NotificationLog::Entries still_open(const std::optional<DunstState>& dunst) const {
    const std::string own = bus_id_ + server_name_;
    NotificationLog::Entries open;
    NotificationLog(context_).update([&](NotificationLog::Entries& entries) {
      std::erase_if(entries, [&](const LoggedNotification& entry) {
        return dunst && entry.server == own && dunst->closed.contains(entry.notification.id);
      });
      // A notification may have been logged after dunst was asked, so the entries stay in the log.
      if (dunst && dunst->shown + dunst->queued == 0) return;
      std::ranges::copy_if(entries, std::back_inserter(open),
                           [&](const LoggedNotification& entry) { return entry.server == own; });
    });
    return open;
  }

  /// Returns the position of a notification in dunst's list, because dunst accepts no id. dunst
  /// sorts the list by urgency, which the user's rules may change, so this throws unless the
  /// position is certain.
  std::uint32_t position_of(const MonitoredNotification& notification,
                            const DunstState& dunst) const {
    const NotificationLog::Entries open = still_open(dunst);
    const bool is_sure = open.size() == dunst.shown && dunst.queued == 0 &&
                         std::ranges::all_of(open, [&](const LoggedNotification& entry) {
                           return entry.notification.app == notification.app &&
                                  entry.urgency == open.front().urgency;
                         });
    if (!is_sure) {
      throw Error(Code::Ambiguous,
                  "dunst picks a notification by its place, and with others shown that is not sure",
                  "dismiss the others first, or click this one: `capture --ocr` gives its point");
    }
    return static_cast<std::uint32_t>(std::ranges::count_if(
        open,
        [&](const LoggedNotification& entry) { return entry.notification.id < notification.id; }));
  }

  Context context_;
  std::string address_;
  Bus bus_;
  std::string bus_id_;
  std::string server_name_;
  std::int64_t server_pid_ = 0;
};

}  // namespace

std::unique_ptr<Notifications> make_notifications(Context context) {
  return std::make_unique<BusNotifications>(std::move(context));
}

}  // namespace deskhand
