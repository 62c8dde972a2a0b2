// A program on the accessibility bus, and batches of calls to it by the fastest route.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "platform/linux/atspi/protocol.hpp"
#include "platform/linux/atspi/sockets/pool.hpp"
#include "platform/linux/atspi/toolkits/quirks.hpp"

namespace deskhand::atspi {

struct Program {
  std::string bus_name;
  Quirks quirks;
  /// This is the accessibility bus.
  sd_bus* shared = nullptr;
  /// This is empty if the program has no usable socket of its own.
  SocketPool sockets;
  /// If this is null, reads go through the bus.
  Bus direct;

  /// Returns the `coord_type` argument for calls of the Component interface.
  std::uint32_t coordinates() const { return static_cast<std::uint32_t>(quirks.coordinates); }
};

/// Remembers the programs that have been contacted, with their connections.
class Programs {
 public:
  Programs(sd_bus* shared, Context context) : shared_(shared), context_(std::move(context)) {}
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  ~Programs();

  /// Returns the program that owns the object. The first call for a program identifies its toolkit.
  const Program& owning(const Object& object, Deadline deadline);

 private:
  sd_bus* shared_;
  Context context_;
  std::map<std::string, Program> known_;
};

/// Pipelined calls to one program, and to the programs that are embedded in its windows.
class CallBatch {
 public:
  CallBatch(const Program& callee, Deadline limit)
      : program(callee), quirks(callee.quirks), deadline(limit) {}

  template <typename... Arguments>
  void call(const Object& object, const char* interface, const char* member,
            Pipeline::Handler handler, Arguments... signature_and_arguments) {
    pipeline_.call(route_to(object), object, interface, member, std::move(handler),
                   signature_and_arguments...);
  }
  /// Works like `call`, for a call that changes the program.
  template <typename... Arguments>
  void change(const Object& object, const char* interface, const char* member,
              Pipeline::Handler handler, Arguments... signature_and_arguments) {
    has_sent_change = true;
    call(object, interface, member, std::move(handler), signature_and_arguments...);
  }
  void get(const Object& object, const char* interface, const char* property,
           Pipeline::Handler handler) {
    pipeline_.get(route_to(object), object, interface, property, std::move(handler));
  }

  /// Waits until every call is answered. Throws `unresponsive` if the program stays silent.
  void wait();
  /// Returns whether calls have failed because the program has left the bus. A failed call reads as
  /// an empty value, so nothing that the batch has read can be trusted then.
  bool has_lost_program() const;

  /// Returns a list for each object: the object itself, and then its ancestors from its parent up.
  std::vector<std::vector<Object>> lineages(const std::vector<Object>& objects);
  /// Returns the descendant of `parent` that the program reports at the point, or a null object.
  Object object_at(const Object& parent, Point point);

  const Program& program;
  const Quirks& quirks;
  const Deadline deadline;
  /// A call that changes the program was sent, and the program did not reject it.
  bool has_sent_change = false;

 private:
  sd_bus* route_to(const Object& object) const {
    return program.direct && object.bus == program.bus_name ? program.direct.get() : program.shared;
  }
  void climb(std::vector<Object>& lineage);

  Pipeline pipeline_;
};

/// These return a handler that stores the only value of a reply. The variable must live until the
/// call is answered.
Pipeline::Handler into(std::string& string);
Pipeline::Handler into(std::int32_t& integer);
Pipeline::Handler into(Object& object);
Pipeline::Handler into(std::optional<Rect>& rect);
Pipeline::Handler into(AtspiRole& atspi_role);
Pipeline::Handler into(AtspiStates& atspi_states);
Pipeline::Handler into(Interfaces& interfaces);

}  // namespace deskhand::atspi
