#include "platform/linux/dbus/session_bus.hpp"

#include "platform/platform.hpp"

namespace deskhand {
namespace {

/// The first call may have to start the service.
constexpr Duration service_start_time{5000};
constexpr const char* status_interface = "org.a11y.Status";

Object launcher() { return {"org.a11y.Bus", "/org/a11y/bus"}; }

}  // namespace

SessionBus::SessionBus(const Environment& environment)
    : bus_(connect_bus(variable(environment, "DBUS_SESSION_BUS_ADDRESS"), BusKind::Shared)) {}

std::string SessionBus::accessibility_address(Deadline deadline) {
  std::string address;
  Pipeline calls;
  calls.call(bus_.get(), launcher(), "org.a11y.Bus", "GetAddress",
             [&](Reply& reply) { address = reply.text(); });
  calls.wait(deadline, service_start_time);
  return address;
}

std::optional<bool> SessionBus::is_enabled(Deadline deadline) {
  std::optional<bool> enabled;
  Pipeline calls;
  calls.get(bus_.get(), launcher(), status_interface, "IsEnabled", [&](Reply& reply) {
    if (!reply.failed()) enabled = reply.boolean();
  });
  calls.wait(deadline, service_start_time);
  return enabled;
}

bool SessionBus::enable(Deadline deadline) {
  bool done = false;
  Pipeline calls;
  calls.call(
      bus_.get(), launcher(), "org.freedesktop.DBus.Properties", "Set",
      [&](Reply& reply) { done = !reply.failed(); }, "ssv", status_interface, "IsEnabled", "b", 1);
  calls.wait(deadline, service_start_time);
  return done;
}

bool SessionBus::inhibit_screen_saver(Deadline deadline) {
  constexpr const char* saver = "org.freedesktop.ScreenSaver";
  bool refused = false;
  Pipeline calls;
  calls.call(
      bus_.get(), {saver, "/org/freedesktop/ScreenSaver"}, saver, "Inhibit",
      [&](Reply& reply) { refused = reply.failed(); }, "ss", "deskhand", awake_reason);
  // A slow screen saver still handles the request later, so no answer counts as success.
  calls.wait(deadline, Duration{200});
  return !refused;
}

}  // namespace deskhand
