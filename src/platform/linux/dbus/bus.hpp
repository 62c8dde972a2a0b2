// D-Bus through sd-bus: connections, replies, and a pipeline that keeps many calls in flight.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/geometry.hpp"
#include "os/handle.hpp"
#include "os/posix/posix.hpp"
#include "platform/linux/dbus/libsystemd.hpp"

namespace deskhand {

inline void close_bus(sd_bus* bus) {
  sd_bus_close(bus);
  sd_bus_unref(bus);
}

using Bus = Handle<sd_bus, close_bus>;
using BusMessage = Handle<sd_bus_message, sd_bus_message_unref>;
using BusSlot = Handle<sd_bus_slot, sd_bus_slot_unref>;

/// Only a connection of the kind `WithDescriptors` can receive file descriptors.
enum class BusKind : std::uint8_t { Shared, WithDescriptors, Direct, Monitor };

/// Returns null unless `address` is a local socket that accepts the connection. Other addresses are
/// refused because programs supply the addresses, and some kinds of D-Bus address run a command.
Bus connect_bus(const std::string& address, BusKind kind);

/// Returns a direct connection over a socket on which another process has completed the handshake.
/// Returns null for an empty descriptor.
Bus adopt_connection(Descriptor socket);

/// Dispatches the messages that have arrived. If there are none, it first waits briefly for a
/// message, and never beyond the deadline.
void pump_bus(sd_bus* bus, Deadline deadline);

/// A D-Bus object: the bus name of its owner, and its path.
struct Object {
  std::string bus;
  std::string path;

  bool is_null() const { return path.empty() || path == "/org/a11y/atspi/null"; }
  std::string key() const { return bus + path; }
  static Object from_key(std::string_view key);
  bool operator==(const Object&) const = default;
};

/// Returns the object of the bus daemon. Its bus name is also the name of its interface.
inline Object bus_daemon() { return {"org.freedesktop.DBus", "/org/freedesktop/DBus"}; }

/// Reads the values of a reply in order. An error reply, or a value of an unexpected type, reads as
/// zero or empty.
class Reply {
 public:
  explicit Reply(sd_bus_message* message) : message_(message) {}

  bool failed() const;
  /// Returns whether the callee ended or closed its connection instead of answering.
  bool callee_left() const;
  /// Returns the error's message, or an empty text.
  std::string error_text() const;
  sd_bus_message* message() const { return message_; }

  /// Enters the next value if it is a container of `type`: 'a' (array), 'r' (struct), 'e'
  /// (dictionary entry) or 'v' (variant). Returns false otherwise, and at the end of the enclosing
  /// container.
  bool enter(char type);
  /// Skips the rest of the current container, and leaves it.
  void leave();
  bool at_end();

  std::string text();
  std::int32_t integer();
  std::uint32_t natural();
  std::uint8_t byte();
  bool boolean();
  double real();
  Descriptor descriptor();
  Object object();
  std::vector<Object> objects();
  std::vector<std::string> texts();
  std::optional<Rect> rect();
  /// Reads a dictionary of variants, and calls `visit` with each key. `visit` may read the value.
  void entries(const std::function<void(const std::string& key)>& visit);

 private:
  char next_type();
  template <typename Value>
  Value basic(char type);

  sd_bus_message* message_;
};

/// Sends calls without waiting for each reply. Nothing is sent until `wait` is called. The
/// destructor drops the calls that are still unanswered, and does not run their handlers.
class Pipeline {
 public:
  using Handler = std::function<void(Reply&)>;

  Pipeline() = default;
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  /// Queues a call. `signature` and `arguments` are passed to `sd_bus_message_append`.
  template <typename... Arguments>
  void call(sd_bus* bus, const Object& object, const char* interface, const char* member,
            Handler handler, const char* signature = "", Arguments... arguments) {
    BusMessage message = new_call(bus, object, interface, member);
    if (message && sd_bus_message_append(message.get(), signature, arguments...) < 0) {
      message.reset();
    }
    unsent_.push_back({this, bus, std::move(message), std::move(handler), nullptr, {}});
  }

  /// Queues a call for a property. The handler reads the value directly, without its variant.
  void get(sd_bus* bus, const Object& object, const char* interface, const char* property,
           Handler handler);

  /// Sends the calls and runs their handlers, which may queue more calls. Returns true once all
  /// calls are answered or `is_enough` returns true, and false if no reply came for `max_silence`.
  /// Throws at the deadline.
  bool wait(Deadline deadline, Duration max_silence, const std::function<bool()>& is_enough = {});
  /// Returns whether any call has failed because its callee was gone.
  bool has_lost_callee() const { return has_lost_callee_; }

 private:
  struct Call {
    Pipeline* owner = nullptr;
    sd_bus* bus = nullptr;
    /// This holds the request until it is sent, and later the reply.
    BusMessage message;
    Handler handler;
    BusSlot slot;
    std::list<Call>::iterator place;
  };

  static BusMessage new_call(sd_bus* bus, const Object& object, const char* interface,
                             const char* member);
  static int on_reply(sd_bus_message* reply, void* call, sd_bus_error* error);
  void send_more();
  bool receive();

  std::list<Call> unsent_;
  std::list<Call> in_flight_;
  std::list<Call> answered_;
  std::vector<sd_bus*> buses_;
  bool has_lost_callee_ = false;
};

}  // namespace deskhand
