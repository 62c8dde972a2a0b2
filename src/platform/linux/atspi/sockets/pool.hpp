// Connections to a program's own socket, which is faster than the bus. The ATK bridge of
// at-spi2-core 2.46 never frees a closed connection, and each such connection slows the program's
// main loop permanently. Connections are therefore reused, also from one process to the next, and
// rationed. No fix is known, and the bridge does not report its version.
#pragma once

#include <string>

#include "model/context.hpp"
#include "platform/linux/dbus/bus.hpp"

namespace deskhand::atspi {

/// Returns whether the address names a socket that this user can see and owns.
bool is_own_socket(const std::string& address);

class SocketPool {
 public:
  /// This pool is for a program without a socket, and gives no connections.
  SocketPool() = default;
  /// `context` must outlive the pool.
  SocketPool(const Context& context, std::string address)
      : context_(&context), address_(std::move(address)) {}

  /// Returns an idle connection, or else a new connection. Returns null if the socket refuses.
  Bus take() const;
  /// Works like `take`, but opens no new connection once the user's commands together have used up
  /// the ration for this program.
  Bus take_rationed() const;

  /// Keeps a connection for reuse by this process. The program must still be serving that
  /// connection.
  void release(Bus connection) const;
  /// Passes the released connections on to later processes, if short commands are using the
  /// program.
  void hand_over() const;

  /// Keeps a connection open and silent until the program ends. This is for a connection whose call
  /// may be inside a dialog's event loop. If that connection got another message or was closed, the
  /// next key would deadlock the program, because at-spi2-core 2.46 would dispatch the connection a
  /// second time.
  void park(const Bus& connection) const;

  /// Returns the path of a file in the state folder that belongs to this program.
  std::string state_file(std::string_view suffix) const;
  explicit operator bool() const { return !address_.empty(); }

 private:
  Bus take_idle() const;
  long count_connection() const;

  const Context* context_ = nullptr;
  std::string address_;
};

}  // namespace deskhand::atspi
