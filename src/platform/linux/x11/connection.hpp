// A connection to an X server. Every wait for a reply has a deadline.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"
#include "os/handle.hpp"
#include "platform/linux/x11/libxcb.hpp"

namespace deskhand::x11 {

/// Owns a reply or an event that XCB allocated.
template <typename Type>
using Answer = Handle<Type, std::free>;

/// The atoms that are interned when the connection opens.
enum class Atom : std::uint8_t {
  AtSpiBus,
  Utf8String,
  WmProtocols,
  WmWindowRole,
  GtkFrameExtents,
  MotifHints,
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
  Workspace,
  CurrentWorkspace,
  TypeDragIcon,
  TraySelection,
};

class Connection {
 public:
  /// Connects to the display that `environment` names, with that environment's authorisation
  /// cookie. Returns null if the connection fails.
  static std::unique_ptr<Connection> open(const Environment& environment, Deadline deadline);

  xcb_connection_t* get() const { return connection_.get(); }
  xcb_window_t root() const { return root_; }
  xcb_atom_t atom(Atom name) const { return atoms_.at(static_cast<std::size_t>(name)); }

  xcb_atom_t intern(const std::string& name, Deadline deadline);
  /// Check this before using an extension, because a request for a missing extension ends the
  /// connection.
  bool has_extension(const std::string& name, Deadline deadline);
  /// Returns `XCB_NONE` if the selection has no owner.
  xcb_window_t owner_of(xcb_atom_t selection, Deadline deadline);

  /// Waits for the reply to a request. Returns null for an X error, for example if the window has
  /// just closed. Throws if the server does not respond.
  template <typename Type, typename Cookie>
  Answer<Type> await(Cookie cookie, Deadline deadline) {
    return Answer<Type>(static_cast<Type*>(await_reply(cookie.sequence, deadline)));
  }
  /// Waits until the server has carried out every request so far.
  void sync(Deadline deadline);
  /// Returns null if no event arrives by the deadline.
  Answer<xcb_generic_event_t> next_event(Deadline deadline);

  /// Requests a window's property. Pass the result to `numbers`, `number` or `text`.
  xcb_get_property_cookie_t ask(xcb_window_t window, xcb_atom_t property) const;
  xcb_get_property_cookie_t ask(xcb_window_t window, Atom name) const {
    return ask(window, atom(name));
  }
  /// Returns nothing if the window lacks the property.
  std::optional<std::vector<std::uint32_t>> numbers(xcb_get_property_cookie_t cookie,
                                                    Deadline deadline);
  /// Returns the first number of the property, or 0.
  std::uint32_t number(xcb_get_property_cookie_t cookie, Deadline deadline);
  std::string text(xcb_get_property_cookie_t cookie, Deadline deadline);

  /// Sends a client message about `window`. The message goes to the program of `receiver`, or to
  /// the window manager if `receiver` is the root window.
  void send_message(xcb_window_t receiver, xcb_window_t window, Atom type,
                    const std::vector<std::uint32_t>& data) const;

 private:
  void* await_reply(unsigned sequence, Deadline deadline);
  void await_traffic(Deadline deadline) const;

  Handle<xcb_connection_t, xcb_disconnect> connection_;
  xcb_window_t root_ = XCB_NONE;
  std::vector<xcb_atom_t> atoms_;
};

/// Converts a property's bytes to UTF-8. `is_string` says that the type is STRING, which means
/// Latin-1, although some programs put UTF-8 there.
std::string text_of_property(std::string_view bytes, bool is_string);

}  // namespace deskhand::x11
