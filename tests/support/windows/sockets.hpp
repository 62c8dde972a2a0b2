// Gives the socket types and functions of Windows the names that the portable test code uses.
#pragma once

#include "os/windows/win32.hpp"

// After windows.h.
#include <winsock.h>

namespace deskhand::test {

using Socket = SOCKET;
using SocketLength = int;
using SocketCount = int;
inline constexpr int quiet_send = 0;

inline Socket open_socket() {
  WSADATA unused{};
  WSAStartup(MAKEWORD(2, 2), &unused);
  return socket(AF_INET, SOCK_STREAM, 0);
}
inline void close_socket(Socket socket) { closesocket(socket); }

}  // namespace deskhand::test
