// Gives the socket types and functions of POSIX the names that the portable test code uses.
#pragma once

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

namespace deskhand::test {

using Socket = int;
using SocketLength = socklen_t;
using SocketCount = std::size_t;
inline constexpr int quiet_send = MSG_NOSIGNAL;

inline Socket open_socket() {
  const Socket opened = socket(AF_INET, SOCK_STREAM, 0);
  fcntl(opened, F_SETFD, FD_CLOEXEC);
  return opened;
}

inline void close_socket(Socket socket) { close(socket); }

}  // namespace deskhand::test
