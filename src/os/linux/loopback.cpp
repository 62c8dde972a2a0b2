#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"
#include "os/loopback.hpp"
#include "os/posix/socket_channel.hpp"

namespace deskhand {
namespace {

sockaddr_in loopback_address(int port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

Descriptor tcp_socket() {
  return Descriptor(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

bool holds_socket(std::int64_t pid, std::string_view inode) {
  const std::string folder = formatted("/proc/{}/fd", pid);
  const std::string wanted = formatted("socket:[{}]", inode);
  if (access(folder.c_str(), R_OK) != 0) return false;
  return std::ranges::any_of(file_names(folder), [&](const std::string& name) {
    std::array<char, 64> link{};
    return readlink(formatted("{}/{}", folder, name).c_str(), link.data(), link.size() - 1) > 0 &&
           wanted == link.data();
  });
}

}  // namespace

PortUse use_of_port(int port) {
  // See proc_net(5).
  enum Column : std::uint8_t { Local = 1, Status = 3, Inode = 9 };
  const std::string own = formatted("{:08X}:{:04X}", htonl(INADDR_LOOPBACK), port);
  const std::string any = formatted("00000000:{:04X}", port);
  const std::string table = read_file("/proc/net/tcp", std::size_t{64} << 20U).value_or("");
  PortUse use;
  for (const std::string_view line : split(table, '\n')) {
    std::vector<std::string_view> fields = split(line, ' ');
    std::erase(fields, "");
    if (fields.size() <= Inode || (fields[Local] != own && fields[Local] != any)) continue;
    if (fields[Status] == "01") ++use.clients;
    if (fields[Status] != "0A") continue;
    use.has_listener = true;
    for (const ProcessInfo& process : processes_of_this_user()) {
      if (holds_socket(process.id.pid, fields[Inode])) use.listeners.push_back(process.id.pid);
    }
  }
  return use;
}

int free_port() {
  const Descriptor probe = tcp_socket();
  sockaddr_in address = loopback_address(0);
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.get(), general, size) != 0 || getsockname(probe.get(), general, &size) != 0)
    throw system_error("find a free port", errno);
  return ntohs(address.sin_port);
}

std::unique_ptr<Channel> connect_to_port(int port, Deadline deadline) {
  Descriptor link = tcp_socket();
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
