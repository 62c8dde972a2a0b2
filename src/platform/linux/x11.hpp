// A connection to an X server, whose replies are waited for with a deadline.
#pragma once

#include <xcb/xcb.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "model/deadline.hpp"
#include "platform/handle.hpp"

namespace deskhand::x11 {

template <typename Type>
using Answer = Handle<Type, std::free>;

enum class Atom : std::uint8_t {
  AtSpiBus,
  Utf8String,
  WmProtocols,
  GtkFrameExtents,
  ActiveWindow,
  ClientListStacking,
  SupportingWmCheck,
  Name,
  Pid,
  Ping,
  State,
  StateHidden,
  StateModal,
  StateMaximizedVertically,
  StateMaximizedHorizontally,
  Type,
  TypeDialog,
  TypeDock,
  TypeDesktop,
};

class Connection {
 public:
  /// To the display that `environment` names, with its cookie. Null if that fails.
  static std::unique_ptr<Connection> open(const Environment& environment, Deadline deadline);

  xcb_connection_t* get() const { return connection_.get(); }
  xcb_window_t root() const { return root_; }
  xcb_atom_t atom(Atom name) const { return atoms_.at(static_cast<std::size_t>(name)); }

  /// Null for an X error, as about a window that has just closed. Throws if the server is silent.
  template <typename Type, typename Cookie>
  Answer<Type> await(Cookie cookie, Deadline deadline) {
    return Answer<Type>(static_cast<Type*>(await_reply(cookie.sequence, deadline)));
  }
  /// Returns once the server has carried out every request so far.
  void sync(Deadline deadline);
  /// Null if none comes by the deadline.
  Answer<xcb_generic_event_t> next_event(Deadline deadline);

  xcb_get_property_cookie_t ask(xcb_window_t window, xcb_atom_t property) const;
  xcb_get_property_cookie_t ask(xcb_window_t window, Atom name) const {
    return ask(window, atom(name));
  }
  /// Nothing where the window lacks the property.
  std::optional<std::vector<std::uint32_t>> numbers(xcb_get_property_cookie_t cookie,
                                                    Deadline deadline);
  /// The first of `numbers`, or 0.
  std::uint32_t number(xcb_get_property_cookie_t cookie, Deadline deadline);
  std::string text(xcb_get_property_cookie_t cookie, Deadline deadline);

  /// A client message about `window`, for its program or, sent to the root, its window manager.
  void send_message(xcb_window_t receiver, xcb_window_t window, Atom type,
                    const std::vector<std::uint32_t>& data) const;

 private:
  void* await_reply(unsigned sequence, Deadline deadline);
  void await_traffic(Deadline deadline) const;

  Handle<xcb_connection_t, xcb_disconnect> connection_;
  xcb_window_t root_ = XCB_NONE;
  std::vector<xcb_atom_t> atoms_;
};

}  // namespace deskhand::x11
