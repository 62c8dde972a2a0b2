// Connections to a program's own socket, which is faster than the bus. The ATK bridge of
// at-spi2-core 2.46 never frees a closed connection, and each such connection slows the program's
// main loop permanently. Connections are therefore reused and rationed. No fix is known, and the
// bridge does not report its version.
#pragma once

#include <string>

#include "model/context.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

/// Returns whether the address names a socket that this user can see and owns.
bool is_own_socket(const std::string& address);

/// Returns an idle connection of this process, or else a new connection. Returns null if the socket
/// refuses.
Bus take_socket(const std::string& address);

/// Works like `take_socket`, but opens no new connection once the user's commands together have
/// used up the ration for this program.
Bus take_rationed_socket(const Context& context, const std::string& address);

/// Keeps a connection for reuse. The program must still be serving that connection.
void release_socket(const std::string& address, Bus connection);

/// Hands a connection to a `cat` process, which keeps it open and silent until the program ends.
/// This is for a connection whose call may be inside a dialog's event loop. If that connection got
/// another message or was closed, the next key would deadlock the program, because
/// at-spi2-core 2.46 would dispatch the connection a second time.
void keep_socket_open(const Bus& connection);

}  // namespace deskhand::atspi
