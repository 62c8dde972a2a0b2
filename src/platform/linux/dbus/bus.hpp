// D-Bus through sd-bus: connections, and many calls in flight at once with no blocking one.
#pragma once

#include <systemd/sd-bus.h>

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/geometry.hpp"
#include "os/handle.hpp"

namespace deskhand {

using Bus = Handle<sd_bus, sd_bus_close_unref>;
using BusMessage = Handle<sd_bus_message, sd_bus_message_unref>;
using BusSlot = Handle<sd_bus_slot, sd_bus_slot_unref>;

enum class BusKind : std::uint8_t { Shared, Direct, Monitor };

/// Null unless `address` is a local socket that takes the connection. Programs supply addresses,
/// and D-Bus has kinds of address that run a command.
Bus connect_bus(const std::string& address, BusKind kind);

/// Dispatches what has arrived on `bus`, waiting for something until the deadline at most.
void pump_bus(sd_bus* bus, Deadline deadline);

struct Object {
  std::string bus;
  std::string path;

  bool is_null() const { return path.empty() || path == "/org/a11y/atspi/null"; }
  std::string key() const { return bus + path; }
  static Object from_key(std::string_view key);
  bool operator==(const Object&) const = default;
};

/// The bus itself. Its name is also its interface.
inline Object bus_daemon() { return {"org.freedesktop.DBus", "/org/freedesktop/DBus"}; }

/// Reads a reply in order. An error, or a value of another type, reads as zero or empty.
class Reply {
 public:
  explicit Reply(sd_bus_message* message) : message_(message) {}

  bool failed() const;
  /// The callee ended, or closed its connection, instead of answering.
  bool callee_left() const;

  /// Enters a container: 'a', 'r', 'e' or 'v'. False at the end of the one around it.
  bool enter(char type);
  /// Skips what is left of the container.
  void leave();
  bool at_end();

  std::string text();
  std::int32_t integer();
  std::uint32_t natural();
  std::uint8_t byte();
  bool boolean();
  double real();
  Object object();
  std::vector<Object> objects();
  std::vector<std::string> texts();
  std::optional<Rect> rect();

 private:
  char next_type();
  template <typename Value>
  Value basic(char type);

  sd_bus_message* message_;
};

/// Calls that are answered in any order. Those left at the end are dropped, handlers uncalled.
class Pipeline {
 public:
  using Handler = std::function<void(Reply&)>;

  Pipeline() = default;
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  /// `signature` and `arguments` are those of `sd_bus_message_append`.
  template <typename... Arguments>
  void call(sd_bus* bus, const Object& object, const char* interface, const char* member,
            Handler handler, const char* signature = "", Arguments... arguments) {
    BusMessage message = new_call(bus, object, interface, member);
    if (message && sd_bus_message_append(message.get(), signature, arguments...) < 0) {
      message.reset();
    }
    unsent_.push_back({this, bus, std::move(message), std::move(handler), nullptr, {}});
  }

  /// The handler's reply stands at the property's value.
  void get(sd_bus* bus, const Object& object, const char* interface, const char* property,
           Handler handler);

  /// Runs handlers, which may add calls, until all are answered or `is_enough` says so. False if
  /// nothing came for as long as `patience`. Throws at the deadline.
  bool wait(Deadline deadline, Duration patience, const std::function<bool()>& is_enough = {});

 private:
  struct Call {
    Pipeline* owner = nullptr;
    sd_bus* bus = nullptr;
    /// The request until it is sent, and then the reply.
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
};

}  // namespace deskhand
