#include "os/loopback.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

#include "os/posix/socket_channel.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

sockaddr_in loopback_address(int port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

}  // namespace

int free_port() {
  const Descriptor probe = new_socket(AF_INET);
  sockaddr_in address = loopback_address(0);
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.get(), general, size) != 0 || getsockname(probe.get(), general, &size) != 0)
    throw system_error("find a free port", errno);
  return ntohs(address.sin_port);
}

std::unique_ptr<Channel> connect_to_port(int port, Deadline deadline) {
  Descriptor link = new_socket(AF_INET);
  const sockaddr_in address = loopback_address(port);
  if (connect(link.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 &&
      errno != EINPROGRESS)
    return nullptr;
  while (!becomes_ready(link.get(), POLLOUT, Deadline::max_block_time)) deadline.check();
  int failure = 0;
  socklen_t size = sizeof failure;
  getsockopt(link.get(), SOL_SOCKET, SO_ERROR, &failure, &size);
  return failure == 0 ? channel_over(std::move(link)) : nullptr;
}

}  // namespace deskhand
