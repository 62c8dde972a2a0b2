// Gives the socket types and functions of Linux the names that the portable test code uses.
#pragma once

#include <netinet/in.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

namespace deskhand::test {

using Socket = int;
using SocketLength = socklen_t;
using SocketCount = std::size_t;
inline constexpr int quiet_send = MSG_NOSIGNAL;

inline Socket open_socket() { return socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0); }
inline void close_socket(Socket socket) { close(socket); }

}  // namespace deskhand::test
