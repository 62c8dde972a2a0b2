// What the session bus knows of accessibility: where its bus is, and whether it is switched on.
#pragma once

#include <optional>
#include <string>

#include "model/context.hpp"
#include "platform/linux/bus.hpp"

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

 private:
  Bus bus_;
};

}  // namespace deskhand
