// The services on the session bus: the launcher of the accessibility bus, and the screen saver.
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

  /// Returns the address of the accessibility bus, and starts that bus if it is not running. The
  /// result is empty if the desktop has no such bus.
  std::string accessibility_address(Deadline deadline);
  /// Reads `org.a11y.Status.IsEnabled`, the switch that Qt, Firefox and Chromium obey.
  std::optional<bool> is_enabled(Deadline deadline);
  /// Turns that switch on. A user's desktop stores it as a setting, which outlasts the session.
  bool enable(Deadline deadline);

  /// Keeps the screen saver off until this connection closes. Returns false if the request is
  /// refused, or if there is no screen saver.
  bool inhibit_screen_saver(Deadline deadline);

 private:
  Bus bus_;
};

}  // namespace deskhand
