// The session bus's services: the accessibility bus and its switch, and the screen saver.
#pragma once

#include <optional>
#include <string>

#include "model/context.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand {

class SessionBus {
 public:
  explicit SessionBus(const Environment& environment);
  bool is_connected() const { return bus_ != nullptr; }

  /// Starts the accessibility bus if it is not running. Empty if there is none.
  std::string accessibility_address(Deadline deadline);
  /// `org.a11y.Status.IsEnabled`, which Qt, Firefox and Chromium obey.
  std::optional<bool> is_enabled(Deadline deadline);
  /// On a user's desktop this is stored as a setting, and outlasts the session.
  bool enable(Deadline deadline);

  /// It lasts until this connection closes. False if no screen saver takes the request.
  bool inhibit_screen_saver(Deadline deadline);

 private:
  Bus bus_;
};

}  // namespace deskhand
