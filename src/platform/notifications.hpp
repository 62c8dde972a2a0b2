// Desktop notifications. Those that the shell shows in a tree are read and worked as any control
// is, so this only names their windows. The others are known from hearing them sent.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/window.hpp"

namespace deskhand {

struct MonitoredNotification {
  struct Choice {
    std::string key;
    std::string label;
  };
  std::uint64_t id = 0;
  std::string app;
  std::string title;
  std::string body;
  /// The key of what a click on the notification itself does is "default".
  std::vector<Choice> choices;
};

struct NotificationHistory {
  /// Oldest first.
  std::vector<MonitoredNotification> open;
  /// How many more are shown, which were sent while nothing listened.
  std::size_t unheard = 0;
  /// What else keeps the list from being exact.
  std::string caveat;
};

/// Notes what is sent for as long as it lives, for every command on this desktop. It may outlive
/// its platform.
class NotificationListener {
 public:
  virtual ~NotificationListener() = default;
};

class Notifications {
 public:
  virtual ~Notifications() = default;
  virtual bool are_shown_in(const Window& window, Deadline deadline) = 0;
  /// Null where the system needs none, or allows none.
  virtual std::unique_ptr<NotificationListener> listen(Deadline deadline) = 0;
  virtual NotificationHistory heard(Deadline deadline) = 0;
  /// Returns once the sender has been told. Throws `unsupported` where the server has no way.
  virtual void invoke(const MonitoredNotification& notification, const std::string& key,
                      Deadline deadline) = 0;
  /// With no id, every one, heard or not.
  virtual void dismiss(std::optional<std::uint64_t> id, Deadline deadline) = 0;
};

}  // namespace deskhand
