// Calls to a desktop service one at a time, and the messages that a service sends by itself.
#pragma once

#include <deque>
#include <string>

#include "platform/linux/dbus/bus.hpp"

namespace deskhand {

/// A reply or a signal that owns its message.
class Received : public Reply {
 public:
  explicit Received(sd_bus_message* message)
      : Reply(message), owned_(sd_bus_message_ref(message)) {}

 private:
  BusMessage owned_;
};

/// One interface of an object on a bus.
struct Service {
  sd_bus* bus = nullptr;
  Object object;
  const char* interface = "";

  /// Returns the reply, which may be an error. Throws `unresponsive` if no reply comes.
  template <typename... Arguments>
  Received try_call(const char* member, Deadline deadline, const char* signature = "",
                    Arguments... arguments) const {
    BusMessage request = new_call(member);
    if (request) sd_bus_message_append(request.get(), signature, arguments...);
    return try_send(request, deadline);
  }

  /// Works like `try_call`, and throws `failed` for an error reply.
  template <typename... Arguments>
  Received call(const char* member, Deadline deadline, Arguments... signature_and_arguments) const {
    return checked(member, try_call(member, deadline, signature_and_arguments...));
  }

  /// Returns the value without its variant. A missing property reads as zero or empty.
  Received property(const char* name, Deadline deadline) const;
  /// Returns the same bus name's object at another path.
  Service at(const std::string& path, const char* other_interface) const {
    return {bus, {object.bus, path}, other_interface};
  }

  // These three make up `call`, for arguments that one signature cannot describe.
  BusMessage new_call(const char* member) const;
  Received try_send(const BusMessage& request, Deadline deadline) const;
  Received checked(const char* member, Received reply) const;
};

/// Returns the pid of the process that owns a bus name, or nothing if no process does.
std::optional<std::int64_t> owner_of(sd_bus* bus, const char* name, Deadline deadline);

/// Collects messages, from its construction on.
class Inbox {
 public:
  /// Collects the service's signals of that name.
  Inbox(const Service& service, const char* signal);
  /// Collects the calls to a path of this connection, and gives each call an empty reply.
  Inbox(sd_bus* bus, const char* path);
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;

  /// Returns the oldest message, or nothing if no message has arrived by the deadline.
  std::optional<Received> take(Deadline deadline);

 private:
  static int on_message(sd_bus_message* message, void* self, sd_bus_error* error);

  sd_bus* bus_;
  std::deque<BusMessage> messages_;
  BusSlot slot_;
};

}  // namespace deskhand
