// TCP connections to 127.0.0.1, and the processes that use a port, through Winsock.
#include "os/loopback.hpp"

#include <array>

#include "os/windows/delay_load.hpp"

// After windows.h.
#include <iphlpapi.h>
#include <span>

namespace deskhand {
namespace {

#define WINSOCK(name) DELAYED("ws2_32.dll", name)

/// Converts a port number to or from network byte order.
std::uint16_t swapped_port(std::uint32_t port) {
  return static_cast<std::uint16_t>(((port & 0xFFU) << 8U) | ((port >> 8U) & 0xFFU));
}

/// This is 127.0.0.1 in network byte order.
constexpr DWORD loopback_address = 0x0100007F;

class TcpChannel : public Channel {
 public:
  TcpChannel() {
    WSADATA unused{};
    WINSOCK(WSAStartup)(MAKEWORD(2, 2), &unused);
    socket_ = WINSOCK(socket)(AF_INET, SOCK_STREAM, 0);
    SetHandleInformation(win::as_pointer<HANDLE>(socket_), HANDLE_FLAG_INHERIT, 0);
    u_long on = 1;
    WINSOCK(ioctlsocket)(socket_, static_cast<long>(FIONBIO), &on);
  }
  TcpChannel(const TcpChannel&) = delete;
  TcpChannel& operator=(const TcpChannel&) = delete;
  ~TcpChannel() override { close_(socket_); }

  int take_any_port() const {
    sockaddr_in address = address_of(0);
    int size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (WINSOCK(bind)(socket_, general, size) != 0 ||
        WINSOCK(getsockname)(socket_, general, &size) != 0)
      throw win::system_error("find a free port", GetLastError());
    return swapped_port(address.sin_port);
  }

  bool open(int port, Deadline deadline) const {
    const sockaddr_in address = address_of(port);
    WINSOCK(connect)(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address);
    for (;; deadline.check()) {
      fd_set made{1, {socket_}};
      fd_set failed = made;
      if (await(nullptr, &made, &failed, Deadline::max_block_time))
        return made.fd_count == 1 && failed.fd_count == 0;
    }
  }

  bool send(std::string_view bytes, Deadline deadline) override {
    while (!bytes.empty()) {
      const int sent = WINSOCK(send)(socket_, bytes.data(), static_cast<int>(bytes.size()), 0);
      if (sent >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(sent));
        continue;
      }
      if (GetLastError() != WSAEWOULDBLOCK || deadline.passed()) return false;
      fd_set writable{1, {socket_}};
      await(nullptr, &writable, nullptr, Deadline::max_block_time);
    }
    return true;
  }

  std::optional<std::string> receive(Duration wait) override {
    fd_set readable{1, {socket_}};
    if (!await(&readable, nullptr, nullptr, wait)) return "";
    std::array<char, 16384> buffer;
    const int count = WINSOCK(recv)(socket_, buffer.data(), static_cast<int>(buffer.size()), 0);
    if (count <= 0) return std::nullopt;
    return std::string(buffer.data(), static_cast<std::size_t>(count));
  }

 private:
  static sockaddr_in address_of(int port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = swapped_port(static_cast<std::uint32_t>(port));
    address.sin_addr.s_addr = loopback_address;
    return address;
  }

  static bool await(fd_set* readable, fd_set* writable, fd_set* failed, Duration wait) {
    timeval time{static_cast<long>(wait.count() / 1000),
                 static_cast<long>(wait.count() % 1000 * 1000)};
    return WINSOCK(select)(0, readable, writable, failed, &time) != 0;
  }

  decltype(::closesocket)* close_ = WINSOCK(closesocket);
  SOCKET socket_ = INVALID_SOCKET;
};

}  // namespace

PortUse use_of_port(int port) {
  // The first DWORD of the table is its number of rows.
  std::vector<DWORD> table(1);
  DWORD outcome = ERROR_INSUFFICIENT_BUFFER;
  for (DWORD size = sizeof(DWORD); outcome == ERROR_INSUFFICIENT_BUFFER;) {
    table.assign((size / sizeof(DWORD)) + 1, 0);
    outcome = DELAYED("iphlpapi.dll", GetExtendedTcpTable)(table.data(), &size, FALSE, AF_INET,
                                                           TCP_TABLE_OWNER_PID_ALL, 0);
  }
  if (outcome != NO_ERROR) throw win::system_error("list the open ports", outcome);
  PortUse use;
  for (const MIB_TCPROW_OWNER_PID& row :
       std::span(reinterpret_cast<const MIB_TCPROW_OWNER_PID*>(table.data() + 1), table.front())) {
    if (swapped_port(row.dwLocalPort) != port ||
        (row.dwLocalAddr != loopback_address && row.dwLocalAddr != 0))
      continue;
    if (row.dwState == MIB_TCP_STATE_ESTAB) ++use.clients;
    if (row.dwState == MIB_TCP_STATE_LISTEN) use.listeners.push_back(row.dwOwningPid);
  }
  use.has_listener = !use.listeners.empty();
  return use;
}

int free_port() { return TcpChannel().take_any_port(); }

std::unique_ptr<Channel> connect_to_port(int port, Deadline deadline) {
  auto channel = std::make_unique<TcpChannel>();
  return channel->open(port, deadline) ? std::move(channel) : nullptr;
}

}  // namespace deskhand
