// One program on the accessibility bus: its toolkit, and calls to it by the fastest route.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "platform/linux/atspi/protocol.hpp"

namespace deskhand::atspi {

enum class Toolkit : std::uint8_t {
  Gtk3,
  Gtk4,
  Qt,
  /// LibreOffice: GTK 3 widgets, and its own among them.
  Office,
  // From here on they only borrow GTK 3's bridge, ATK.
  Chromium,
  Gecko,
  Java,
  Other,
};

inline bool is_gtk3(Toolkit toolkit) {
  return toolkit == Toolkit::Gtk3 || toolkit == Toolkit::Office;
}
inline bool is_browser(Toolkit toolkit) {
  return toolkit == Toolkit::Chromium || toolkit == Toolkit::Gecko;
}
inline bool is_foreign(Toolkit toolkit) { return toolkit >= Toolkit::Chromium; }

struct Program {
  std::string bus_name;
  Toolkit toolkit = Toolkit::Other;
  int major_version = 0;
  sd_bus* shared = nullptr;
  /// Empty where the program has no socket of its own.
  std::string direct_address;
  /// Null where reads go through the bus.
  Bus direct;

  /// GTK 4 knows no screen positions, and Qt 5.15 garbles those within a window.
  std::uint32_t coordinates() const {
    return static_cast<std::uint32_t>(toolkit == Toolkit::Gtk4 ? Coordinates::Window
                                                               : Coordinates::Screen);
  }
};

class Programs {
 public:
  Programs(sd_bus* shared, Context context) : shared_(shared), context_(std::move(context)) {}
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  ~Programs();

  const Program& owning(const Object& object, Deadline deadline);

 private:
  sd_bus* shared_;
  Context context_;
  std::map<std::string, Program> known_;
};

/// Pipelined calls to one program, and to any that is embedded in it.
class CallBatch {
 public:
  CallBatch(const Program& partner, Deadline deadline) : program(partner), deadline_(deadline) {}

  template <typename... Arguments>
  void call(const Object& object, const char* interface, const char* member,
            Pipeline::Handler handler, Arguments... signature_and_arguments) {
    pipeline_.call(route_to(object), object, interface, member, std::move(handler),
                   signature_and_arguments...);
  }
  void get(const Object& object, const char* interface, const char* property,
           Pipeline::Handler handler) {
    pipeline_.get(route_to(object), object, interface, property, std::move(handler));
  }

  /// Until every call is answered. Throws `unresponsive`.
  void wait();

  /// For each object: itself and its ancestors, as far as they go.
  std::vector<std::vector<Object>> lineages(const std::vector<Object>& objects);
  /// Null where the program names nothing.
  Object object_at(const Object& parent, Point point);

  const Program& program;

 private:
  sd_bus* route_to(const Object& object) const {
    return program.direct && object.bus == program.bus_name ? program.direct.get() : program.shared;
  }
  void climb(std::vector<Object>& lineage);

  Deadline deadline_;
  Pipeline pipeline_;
};

/// Handlers that keep a reply's one value. The variable must last until the call is answered.
Pipeline::Handler into(std::string& string);
Pipeline::Handler into(std::int32_t& integer);
Pipeline::Handler into(Object& object);
Pipeline::Handler into(std::optional<Rect>& rect);
Pipeline::Handler into(AtspiRole& atspi_role);
Pipeline::Handler into(AtspiStates& atspi_states);

}  // namespace deskhand::atspi
