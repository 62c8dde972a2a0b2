#include "platform/linux/wayland/client/connection.hpp"

#include <fcntl.h>
#include <poll.h>
#include <wayland-client-core.h>

#include <algorithm>
#include <span>

#include "base/format.hpp"
#include "os/posix/delay_load.hpp"
#include "platform/linux/wayland/client/interfaces.hpp"
#include "platform/linux/wayland/client/socket.hpp"
#include "platform/platform.hpp"

namespace deskhand::wayland {
namespace {

constexpr const char* wayland_library = "libwayland-client.so.0";

DELAY_LOAD(wayland_library, wl_display_connect_to_fd);
DELAY_LOAD(wayland_library, wl_display_disconnect);
DELAY_LOAD(wayland_library, wl_display_dispatch_pending);
DELAY_LOAD(wayland_library, wl_display_flush);
DELAY_LOAD(wayland_library, wl_display_get_fd);
DELAY_LOAD(wayland_library, wl_display_prepare_read);
DELAY_LOAD(wayland_library, wl_display_read_events);
DELAY_LOAD(wayland_library, wl_proxy_add_dispatcher);
DELAY_LOAD(wayland_library, wl_proxy_destroy);
DELAY_LOAD(wayland_library, wl_proxy_get_user_data);
DELAY_LOAD(wayland_library, wl_proxy_marshal_array_constructor);
DELAY_LOAD(wayland_library, wl_proxy_marshal_array_constructor_versioned);

std::optional<std::uint32_t> opcode_of(const wl_interface& interface, std::string_view request) {
  for (int opcode = 0; opcode < interface.method_count; ++opcode) {
    if (request == interface.methods[opcode].name) return opcode;
  }
  return std::nullopt;
}

int call_handler(const void* /*implementation*/, void* proxy, std::uint32_t /*opcode*/,
                 const wl_message* event, wl_argument* arguments) {
  const auto& handler =
      *static_cast<Proxy::Handler*>(wl_proxy_get_user_data(static_cast<wl_proxy*>(proxy)));
  if (handler) handler(event->name, arguments);
  return 0;
}

Error lost_connection() {
  return {Code::NoDesktop, "the Wayland compositor has ended, or has closed the connection",
          "run `doctor`"};
}

}  // namespace

Proxy::Proxy(wl_proxy* proxy, const wl_interface& interface) {
  if (proxy == nullptr) return;
  state_ = std::make_unique<State>(proxy, interface);
  wl_proxy_add_dispatcher(proxy, call_handler, nullptr, &state_->handler);
}

Proxy::State::~State() {
  if (const std::optional<std::uint32_t> opcode = opcode_of(interface, "destroy"))
    wl_proxy_marshal_array_constructor(proxy, *opcode, nullptr, nullptr);
  wl_proxy_destroy(proxy);
}

wl_argument Proxy::argument() const {
  return {.o = state_ ? reinterpret_cast<wl_object*>(state_->proxy) : nullptr};
}

Proxy Proxy::send(std::string_view request, std::initializer_list<wl_argument> arguments) const {
  const std::uint32_t opcode = opcode_of(state_->interface, request).value();
  const std::span types(state_->interface.methods[opcode].types, arguments.size());
  const auto made = std::ranges::find_if(types, [](const auto* type) { return type != nullptr; });
  std::vector<wl_argument> values(arguments);
  wl_proxy* proxy = wl_proxy_marshal_array_constructor(state_->proxy, opcode, values.data(),
                                                       made == types.end() ? nullptr : *made);
  return made == types.end() ? Proxy() : Proxy(proxy, **made);
}

Connection::Connection(Descriptor socket, Deadline deadline)
    : display_(wl_display_connect_to_fd(fcntl(socket.get(), F_DUPFD_CLOEXEC, 3)),
               wl_display_disconnect) {
  if (!display_) throw lost_connection();
  constexpr std::uint32_t get_registry = 1;
  registry_ = ask_display(get_registry, "wl_registry");
  registry_.on_event([this](std::string_view event, const wl_argument* arguments) {
    if (event == "global") {
      globals_.push_back({arguments[0].u, arguments[1].s});
    } else {
      std::erase_if(globals_, [&](const Global& global) { return global.name == arguments[0].u; });
    }
  });
  round_trip(deadline);
}

Proxy Connection::ask_display(std::uint32_t opcode, std::string_view makes) {
  const wl_interface& interface = interface_named(makes);
  wl_argument made{};
  return {wl_proxy_marshal_array_constructor(reinterpret_cast<wl_proxy*>(display_.get()), opcode,
                                             &made, &interface),
          interface};
}

bool Connection::offers(std::string_view interface) const {
  return std::ranges::find(globals_, interface, &Global::interface) != globals_.end();
}

std::vector<Proxy> Connection::bind_all(std::string_view interface) {
  const wl_interface& type = interface_named(interface);
  const auto version = static_cast<std::uint32_t>(type.version);
  std::vector<Proxy> bound;
  for (const Global& global : globals_) {
    if (global.interface != interface) continue;
    std::vector<wl_argument> values{{.u = global.name}, {.s = type.name}, {.u = version}, {}};
    bound.emplace_back(wl_proxy_marshal_array_constructor_versioned(registry_.state_->proxy, 0,
                                                                    values.data(), &type, version),
                       type);
  }
  return bound;
}

Proxy Connection::bind(std::string_view interface) {
  std::vector<Proxy> bound = bind_all(interface);
  if (!bound.empty()) return std::move(bound.front());
  throw Error(Code::Unsupported, formatted("the Wayland compositor does not offer {}", interface),
              "run `doctor`");
}

bool Connection::dispatch_until(const std::function<bool()>& is_done, Deadline deadline) {
  wl_display* display = display_.get();
  for (bool is_late = false;; is_late = deadline.passed()) {
    if (wl_display_dispatch_pending(display) < 0) throw lost_connection();
    wl_display_flush(display);
    if (is_done()) return true;
    if (is_late) return false;
    // Only this thread reads the connection, so it may wait before it announces the read.
    if (is_ready(wl_display_get_fd(display), POLLIN, deadline) &&
        wl_display_prepare_read(display) == 0 && wl_display_read_events(display) < 0)
      throw lost_connection();
  }
}

void Connection::await(const std::function<bool()>& is_done, Deadline deadline) {
  if (dispatch_until(is_done, deadline.within(unresponsive_after * 2))) return;
  deadline.check();
  throw Error(Code::Unresponsive, "the Wayland compositor is not responding", "run `doctor`");
}

void Connection::round_trip(Deadline deadline) {
  constexpr std::uint32_t sync = 0;
  bool is_done = false;
  const Proxy callback = ask_display(sync, "wl_callback");
  if (!callback) throw lost_connection();
  callback.on_event([&](std::string_view, const wl_argument*) { is_done = true; });
  await([&] { return is_done; }, deadline);
}

}  // namespace deskhand::wayland
