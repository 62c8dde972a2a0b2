// Desktop notifications. Where the shell shows notifications in an accessibility tree, the engine
// reads and operates them as it does any control, and this interface only names their windows.
// Elsewhere a listener monitors the notifications as programs send them.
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
  /// The choice with the key "default" is what a click on the notification itself does.
  std::vector<Choice> choices;
};

struct NotificationHistory {
  /// The notifications that are still shown, oldest first.
  std::vector<MonitoredNotification> open;
  /// How many more notifications are shown, which were sent while no listener ran.
  std::size_t unheard = 0;
  /// Any other reason why the list may be wrong, as a sentence for the caller.
  std::string caveat;
};

/// Records the notifications that are sent until it is destroyed, for every command on this
/// desktop. It may outlive its platform.
class NotificationListener {
 public:
  virtual ~NotificationListener() = default;
};

class Notifications {
 public:
  virtual ~Notifications() = default;
  virtual bool are_shown_in(const Window& window, Deadline deadline) = 0;
  /// Returns null if the system needs no listener, or allows no listener.
  virtual std::unique_ptr<NotificationListener> listen(Deadline deadline) = 0;
  virtual NotificationHistory heard(Deadline deadline) = 0;
  /// Returns once the sender has been told. Throws `unsupported` if the server cannot do it.
  virtual void invoke(const MonitoredNotification& notification, const std::string& key,
                      Deadline deadline) = 0;
  /// With no id, dismisses every notification, including those that no listener recorded.
  virtual void dismiss(std::optional<std::uint64_t> id, Deadline deadline) = 0;
};

}  // namespace deskhand
