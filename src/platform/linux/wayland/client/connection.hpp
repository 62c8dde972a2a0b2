// A connection to a Wayland compositor through libwayland, on which every wait has a deadline.
#pragma once

#include <wayland-util.h>

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "os/posix/posix.hpp"

struct wl_display;
struct wl_proxy;

namespace deskhand::wayland {

/// An object of the protocol. It must not outlive its connection. The destructor sends the request
/// "destroy" if the interface has that request.
class Proxy {
 public:
  /// A handler runs inside libwayland, and so must not throw. It owns any descriptor that it gets.
  using Handler = std::function<void(std::string_view event, const wl_argument* arguments)>;

  Proxy() = default;
  Proxy(wl_proxy* proxy, const wl_interface& interface);

  explicit operator bool() const { return state_ != nullptr; }
  void on_event(Handler handler) const { state_->handler = std::move(handler); }
  /// Returns the object as the argument of a request.
  wl_argument argument() const;
  /// Queues a request, and returns the object that the request makes, if any. The argument for that
  /// object must be `{}`.
  Proxy send(std::string_view request, std::initializer_list<wl_argument> arguments = {}) const;

 private:
  friend class Connection;

  struct State {
    State(wl_proxy* own, const wl_interface& type) : proxy(own), interface(type) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    wl_proxy* proxy;
    const wl_interface& interface;
    Handler handler;
  };
  std::unique_ptr<State> state_;
};

class Connection {
 public:
  /// Takes a connected socket, and reads the list of the compositor's globals.
  Connection(Descriptor socket, Deadline deadline);

  bool offers(std::string_view interface) const;
  /// Throws `unsupported` unless the compositor offers the interface.
  Proxy bind(std::string_view interface);
  std::vector<Proxy> bind_all(std::string_view interface);

  /// Sends the queued requests, and handles events until `is_done` returns true. Returns false if
  /// the deadline comes first.
  bool dispatch_until(const std::function<bool()>& is_done, Deadline deadline);
  /// Works like `dispatch_until`, and throws `unresponsive` if the compositor takes too long.
  void await(const std::function<bool()>& is_done, Deadline deadline);
  /// Returns once the compositor has handled every request so far.
  void round_trip(Deadline deadline);

 private:
  struct Global {
    std::uint32_t name;
    std::string interface;
  };
  Proxy ask_display(std::uint32_t opcode, std::string_view makes);

  std::unique_ptr<wl_display, void (*)(wl_display*)> display_;
  Proxy registry_;
  std::vector<Global> globals_;
};

}  // namespace deskhand::wayland
