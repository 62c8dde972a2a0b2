// Connections to a program's own socket, which is faster than the bus. ATK 2.46 never frees one
// that has closed, and each slows its program's main loop for good. So they are reused, and
// rationed.
#pragma once

#include <string>

#include "model/context.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

/// Whether the address names a socket that this user can see, and owns.
bool is_own_socket(const std::string& address);

/// One that this process has left idle, else a new one. Null if the socket refuses.
Bus take_socket(const std::string& address);

/// The same, but null once the user's commands have opened their share of new ones.
Bus take_spare_socket(const Context& context, const std::string& address);

/// For a connection that its program still serves.
void leave_socket(const std::string& address, Bus connection);

/// For a connection whose call may be inside a dialog's loop. If another message comes on it then,
/// or its end does, the next key deadlocks the program (at-spi2-core 2.46 dispatches it a second
/// time). So a `cat` holds it, in silence, until the program ends.
void keep_socket_open(const Bus& connection);

}  // namespace deskhand::atspi
