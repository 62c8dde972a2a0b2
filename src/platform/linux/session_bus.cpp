#include "platform/linux/session_bus.hpp"

namespace deskhand {
namespace {

/// The first call may have to start the service.
constexpr Duration patience{5000};
constexpr const char* status_interface = "org.a11y.Status";

Object launcher() { return {"org.a11y.Bus", "/org/a11y/bus"}; }

}  // namespace

SessionBus::SessionBus(const Environment& environment)
    : bus_(connect_bus(variable(environment, "DBUS_SESSION_BUS_ADDRESS"), BusKind::Shared)) {}

std::string SessionBus::accessibility_address(Deadline deadline) {
  std::string address;
  Calls calls;
  calls.call(bus_.get(), launcher(), "org.a11y.Bus", "GetAddress",
             [&](Reply& reply) { address = reply.text(); });
  calls.wait(deadline, patience);
  return address;
}

std::optional<bool> SessionBus::is_enabled(Deadline deadline) {
  std::optional<bool> enabled;
  Calls calls;
  calls.get(bus_.get(), launcher(), status_interface, "IsEnabled", [&](Reply& reply) {
    if (!reply.failed()) enabled = reply.boolean();
  });
  calls.wait(deadline, patience);
  return enabled;
}

bool SessionBus::enable(Deadline deadline) {
  bool done = false;
  Calls calls;
  calls.call(
      bus_.get(), launcher(), "org.freedesktop.DBus.Properties", "Set",
      [&](Reply& reply) { done = !reply.failed(); }, "ssv", status_interface, "IsEnabled", "b", 1);
  calls.wait(deadline, patience);
  return done;
}

}  // namespace deskhand
