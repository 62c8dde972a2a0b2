#include "platform/linux/dbus/service.hpp"

#include <limits>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/window.hpp"
#include "platform/platform.hpp"

namespace deskhand {

BusMessage Service::new_call(const char* member) const {
  BusMessage request;
  if (bus != nullptr) {
    sd_bus_message_new_method_call(bus, out(request), object.bus.c_str(), object.path.c_str(),
                                   interface, member);
  }
  return request;
}

Received Service::try_send(const BusMessage& request, Deadline deadline) const {
  BusMessage reply;
  BusSlot slot;
  const auto keep = [](sd_bus_message* message, void* place, sd_bus_error* /*error*/) {
    static_cast<BusMessage*>(place)->reset(sd_bus_message_ref(message));
    return 1;
  };
  if (!request || sd_bus_call_async(bus, out(slot), request.get(), keep, &reply,
                                    std::numeric_limits<std::uint64_t>::max()) < 0)
    return Received(nullptr);
  // The first call may have to start the service.
  for (const Deadline silence(unresponsive_after * 3); !reply;) {
    deadline.check();
    if (silence.passed())
      throw Error(Code::Unresponsive, object.bus + " is not responding", "run `doctor`");
    pump_bus(bus, deadline);
  }
  return Received(reply.get());
}

Received Service::checked(const char* member, Received reply) const {
  if (!reply.failed()) return reply;
  throw Error(Code::Failed,
              formatted("{} refused {}: {}", object.bus, member, quote(reply.error_text())),
              "run `doctor`");
}

Received Service::property(const char* name, Deadline deadline) const {
  Received reply = at(object.path, "org.freedesktop.DBus.Properties")
                       .try_call("Get", deadline, "ss", interface, name);
  reply.enter('v');
  return reply;
}

std::optional<std::int64_t> owner_of(sd_bus* bus, const char* name, Deadline deadline) {
  Received reply = Service{bus, bus_daemon(), "org.freedesktop.DBus"}.try_call(
      "GetConnectionUnixProcessID", deadline, "s", name);
  return reply.failed() ? std::nullopt : std::optional<std::int64_t>(reply.natural());
}

Inbox::Inbox(const Service& service, const char* signal) : bus_(service.bus) {
  const auto ignore_outcome = [](sd_bus_message*, void*, sd_bus_error*) { return 0; };
  sd_bus_match_signal_async(bus_, out(slot_), service.object.bus.c_str(),
                            service.object.path.c_str(), service.interface, signal, on_message,
                            ignore_outcome, this);
}

Inbox::Inbox(sd_bus* bus, const char* path) : bus_(bus) {
  sd_bus_add_object(bus, out(slot_), path, on_message, this);
}

std::optional<Received> Inbox::take(Deadline deadline) {
  while (messages_.empty() && sd_bus_is_open(bus_) > 0) {
    deadline.throw_if_cancelled();
    pump_bus(bus_, deadline);
    if (deadline.passed()) break;
  }
  if (messages_.empty()) return std::nullopt;
  Received message(messages_.front().get());
  messages_.pop_front();
  sd_bus_message_rewind(message.message(), 1);
  return message;
}

int Inbox::on_message(sd_bus_message* message, void* self, sd_bus_error* /*error*/) {
  static_cast<Inbox*>(self)->messages_.emplace_back(sd_bus_message_ref(message));
  if (sd_bus_message_is_method_call(message, nullptr, nullptr) <= 0) return 0;
  sd_bus_reply_method_return(message, "");
  return 1;
}

}  // namespace deskhand
