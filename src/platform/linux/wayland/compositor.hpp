// The connections to the compositor of a Wayland desktop, which its routes share.
#pragma once

#include <optional>

#include "base/error.hpp"
#include "os/files.hpp"
#include "platform/linux/dbus/service.hpp"
#include "platform/linux/wayland/client/devices.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::wayland {

class Compositor {
 public:
  /// Finds the compositor's socket, and opens everything else at its first use. The arguments must
  /// outlive this object. The bus and the connection to XWayland may be null.
  Compositor(const Context& caller, sd_bus* accessibility, x11::Connection* x);

  bool is_reachable() const { return pid_.has_value(); }
  /// Returns the error for a desktop that has no compositor, and whose X server cannot be reached.
  std::optional<Error> lost_x_server() const;
  /// Returns the name of the compositor's program.
  std::string name() const;
  /// Returns whether the process is the compositor. A nested compositor shares its session bus and
  /// its variables with the outer compositor, whose interfaces must not be taken for its own.
  bool is_process(std::int64_t pid) const;
  std::int64_t pid() const { return pid_.value_or(0); }

  /// Returns the context with which another process reaches the same compositor.
  Context context_for_helper() const;

  Connection& connection(Deadline deadline);
  /// Returns a connection of the caller's own, whose objects all end when it closes.
  std::unique_ptr<Connection> connect(Deadline deadline) const;
  /// Returns null if there is no session bus.
  sd_bus* session_bus();
  /// Returns whether the compositor owns that name on the session bus.
  bool owns(const char* bus_name, Deadline deadline);

  const std::vector<Output>& outputs(Deadline deadline);
  /// Returns the smallest rectangle that contains all monitors.
  Rect desktop(Deadline deadline);
  /// Returns the scale of the monitor that shows most of the rectangle.
  double scale_at(const Rect& rect, Deadline deadline);

  /// Returns `Output::units_per_logical_pixel` of the first monitor.
  int units_per_logical_pixel(Deadline deadline);

  /// Returns the lock behind the input lease, which this command may hold already. Returns null if
  /// another command still holds the lock at the deadline.
  std::shared_ptr<FileLock> try_lock_input(Deadline deadline);
  /// Works like `try_lock_input`, and throws in place of returning null, and under --headless.
  std::shared_ptr<FileLock> lock_input(Deadline deadline);
  /// Returns the path of a lock that all of deskhand's processes on this desktop share.
  std::string lock_path(std::string_view name) const;

  const Context& context;
  sd_bus* const accessibility_bus;
  x11::Connection* const xwayland;
  /// This command holds a button of the pointer down.
  bool is_button_down = false;

 private:
  std::string socket_path_;
  std::optional<std::int64_t> pid_;
  Descriptor first_socket_;
  std::unique_ptr<Connection> connection_;
  Bus session_bus_;
  std::weak_ptr<FileLock> input_lock_;
  std::optional<std::vector<Output>> outputs_;
};

}  // namespace deskhand::wayland
