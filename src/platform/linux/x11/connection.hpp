// A connection to an X server, whose replies are waited for with a deadline.
#pragma once

#include <xcb/xcb.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"
#include "os/handle.hpp"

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
  StateFullScreen,
  Type,
  TypeDialog,
  TypeDock,
  TypeDesktop,
  TypeNotification,
  TypeSplash,
  TypePopupMenu,
  TypeDropDownMenu,
  ChangeState,
  DeleteWindow,
  MoveResize,
  TraySelection,
};

class Connection {
 public:
  /// To the display that `environment` names, with its cookie. Null if that fails.
  static std::unique_ptr<Connection> open(const Environment& environment, Deadline deadline);

  xcb_connection_t* get() const { return connection_.get(); }
  xcb_window_t root() const { return root_; }
  xcb_atom_t atom(Atom name) const { return atoms_.at(static_cast<std::size_t>(name)); }

  xcb_atom_t intern(const std::string& name, Deadline deadline);
  /// A request of an extension that the server lacks would end the connection.
  bool has_extension(const std::string& name, Deadline deadline);
  /// `XCB_NONE` if it has none.
  xcb_window_t owner_of(xcb_atom_t selection, Deadline deadline);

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

/// The type STRING is Latin-1, though programs put UTF-8 in it too.
std::string text_of_property(std::string_view bytes, bool is_string);

}  // namespace deskhand::x11
