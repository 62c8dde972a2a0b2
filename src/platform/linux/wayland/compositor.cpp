#include "platform/linux/wayland/compositor.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "os/linux/proc.hpp"
#include "platform/linux/wayland/client/socket.hpp"

namespace deskhand::wayland {
namespace {

/// Returns the socket of the compositor behind XWayland, or an empty text. The compositor makes the
/// sockets of both.
std::string socket_behind(x11::Connection& x, const Environment& environment) {
  const std::int64_t pid = listener_of(xcb_get_file_descriptor(x.get()));
  const std::string folder = runtime_path(environment, "");
  if (pid == 0 || kind_of_file(folder) != FileKind::Folder) return {};
  for (const std::string& name : file_names(folder)) {
    if (name.starts_with("wayland-") && listener_of(connect_to(folder + name).get()) == pid)
      return folder + name;
  }
  return {};
}

}  // namespace

Compositor::Compositor(const Context& caller, sd_bus* accessibility, x11::Connection* x)
    : context(caller), accessibility_bus(accessibility), xwayland(x) {
  if (const std::string name = variable(context.environment, "WAYLAND_DISPLAY"); !name.empty()) {
    socket_path_ = runtime_path(context.environment, name);
  } else if (x != nullptr) {
    socket_path_ = socket_behind(*x, context.environment);
  }
  if (!socket_path_.empty()) first_socket_ = connect_to(socket_path_);
  if (first_socket_) pid_ = listener_of(first_socket_.get());
}

std::optional<Error> Compositor::lost_x_server() const {
  const std::string display = variable(context.environment, "DISPLAY");
  if (display.empty() || xwayland != nullptr ||
      !variable(context.environment, "WAYLAND_DISPLAY").empty())
    return std::nullopt;
  return Error(
      Code::NoDesktop,
      formatted("the X server of display {} has ended, or refuses the connection", quote(display)),
      "check DISPLAY and XAUTHORITY, or start a desktop with `desktop start`");
}

std::string Compositor::name() const {
  const std::optional<ProcessInfo> process = process_info(pid());
  return process ? program_name(*process) : "unknown";
}

bool Compositor::is_process(std::int64_t pid) const {
  // The pid is 0 inside a container. KWin has a wrapper process, which makes the socket.
  if (pid_ == 0 || pid_ == pid) return true;
  return name() == "kwin_wayland_wrapper" &&
         process_info(pid).value_or(ProcessInfo{}).parent == pid_;
}

Context Compositor::context_for_helper() const {
  Context helper = context;
  helper.environment["WAYLAND_DISPLAY"] = socket_path_;
  return helper;
}

Connection& Compositor::connection(Deadline deadline) {
  if (!connection_) connection_ = std::make_unique<Connection>(std::move(first_socket_), deadline);
  return *connection_;
}

std::unique_ptr<Connection> Compositor::connect(Deadline deadline) const {
  return std::make_unique<Connection>(connect_to(socket_path_), deadline);
}

sd_bus* Compositor::session_bus() {
  if (!session_bus_) {
    session_bus_ = connect_bus(variable(context.environment, "DBUS_SESSION_BUS_ADDRESS"),
                               BusKind::WithDescriptors);
  }
  return session_bus_.get();
}

bool Compositor::owns(const char* bus_name, Deadline deadline) {
  const std::optional<std::int64_t> owner = owner_of(session_bus(), bus_name, deadline);
  return owner && is_process(*owner);
}

const std::vector<Output>& Compositor::outputs(Deadline deadline) {
  if (!outputs_) outputs_ = read_outputs(connection(deadline), deadline);
  return *outputs_;
}

std::shared_ptr<FileLock> Compositor::try_lock_input(Deadline deadline) {
  std::shared_ptr<FileLock> lock = input_lock_.lock();
  if (!lock) input_lock_ = lock = lock_file(lock_path("input"), deadline);
  return lock;
}

std::shared_ptr<FileLock> Compositor::lock_input(Deadline deadline) {
  if (context.input == InputPolicy::Headless) {
    throw Error(
        Code::PolicyDenied,
        "on this Wayland desktop that needs the real keyboard or pointer, and --headless is set",
        "leave out --headless");
  }
  if (std::shared_ptr<FileLock> lock = try_lock_input(deadline)) return lock;
  throw Error(Code::Timeout, "another deskhand command is still using the keyboard and pointer",
              "try again when it has finished")
      .before_delivery();
}

std::string Compositor::lock_path(std::string_view name) const {
  return runtime_path(context.environment, formatted("deskhand-{}-{:x}.lock", name,
                                                     Hasher().add(socket_path_).digest()));
}

Rect Compositor::desktop(Deadline deadline) {
  Rect whole;
  for (const Output& output : outputs(deadline)) whole = enclosure(whole, output.display.rect);
  return whole;
}

int Compositor::units_per_logical_pixel(Deadline deadline) {
  return outputs(deadline).empty() ? 1 : outputs(deadline).front().units_per_logical_pixel();
}

double Compositor::scale_at(const Rect& rect, Deadline deadline) {
  const std::vector<Output>& all = outputs(deadline);
  const auto best = std::ranges::max_element(all, {}, [&](const Output& output) {
    const Rect part = intersection(output.display.rect, rect);
    return std::int64_t{part.width} * part.height;
  });
  return best == all.end() ? 1 : best->display.scale;
}

}  // namespace deskhand::wayland
