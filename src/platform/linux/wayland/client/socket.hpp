// The Unix sockets and the pipes through which a compositor and its helpers are reached.
#pragma once

#include <cstdint>
#include <string>

#include "base/deadline.hpp"
#include "model/context.hpp"
#include "os/posix/posix.hpp"

namespace deskhand::wayland {

/// Returns the path of a file in the desktop's runtime folder. An absolute name stays as it is.
std::string runtime_path(const Environment& environment, const std::string& name);

/// Returns a socket that does not block, or an empty descriptor if nobody accepts the connection.
Descriptor connect_to(const std::string& path);
/// Returns the pid of the process that listens on the socket, or 0 if it is unknown.
std::int64_t listener_of(int socket);

/// Waits briefly until the descriptor is ready for one of the `poll` events, and never beyond the
/// deadline.
bool is_ready(int descriptor, short events, Deadline deadline);

/// Reads until `size` bytes have come or the other end closes. Throws `unresponsive`, with the name
/// of the `sender`, if the sender stays silent.
std::string read_up_to(const Descriptor& source, std::size_t size, const std::string& sender,
                       Deadline deadline);

/// Writes the bytes, and gives up if the receiver stops reading.
void write_patiently(const Descriptor& sink, std::string_view bytes);

}  // namespace deskhand::wayland
