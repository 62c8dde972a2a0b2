// Finds the users of a TCP port among the sockets of this user's processes.

#include <libproc.h>
#include <netinet/in.h>
#include <unistd.h>

#include "os/loopback.hpp"

namespace deskhand {
namespace {

/// Calls a function of libproc, which gives the size in bytes when it gets no buffer.
template <typename Item, typename Call>
std::vector<Item> listed_by(Call call) {
  constexpr std::size_t spare = 32;
  const auto count_of = [](int bytes) {
    return bytes > 0 ? static_cast<std::size_t>(bytes) / sizeof(Item) : 0;
  };
  std::vector<Item> items(count_of(call(nullptr, 0)) + spare);
  items.resize(count_of(call(items.data(), static_cast<int>(items.size() * sizeof(Item)))));
  return items;
}

void add_socket(pid_t pid, int descriptor, int port, PortUse& use) {
  socket_fdinfo socket{};
  if (proc_pidfdinfo(pid, descriptor, PROC_PIDFDSOCKETINFO, &socket, sizeof socket) <= 0 ||
      socket.psi.soi_kind != SOCKINFO_TCP)
    return;
  const tcp_sockinfo& tcp = socket.psi.soi_proto.pri_tcp;
  const in_addr_t address = ntohl(tcp.tcpsi_ini.insi_laddr.ina_46.i46a_addr4.s_addr);
  if ((tcp.tcpsi_ini.insi_vflag & INI_IPV4) == 0 ||
      (address != INADDR_LOOPBACK && address != INADDR_ANY) ||
      ntohs(static_cast<std::uint16_t>(tcp.tcpsi_ini.insi_lport)) != port)
    return;
  if (tcp.tcpsi_state == TSI_S_ESTABLISHED) ++use.clients;
  if (tcp.tcpsi_state == TSI_S_LISTEN) use.listeners.push_back(pid);
}

}  // namespace

PortUse use_of_port(int port) {
  PortUse use;
  for (const pid_t pid : listed_by<pid_t>([](void* buffer, int size) {
         return proc_listpids(PROC_UID_ONLY, geteuid(), buffer, size);
       })) {
    for (const proc_fdinfo& file : listed_by<proc_fdinfo>([pid](void* buffer, int size) {
           return proc_pidinfo(pid, PROC_PIDLISTFDS, 0, buffer, size);
         })) {
      if (file.proc_fdtype == PROX_FDTYPE_SOCKET) add_socket(pid, file.proc_fd, port, use);
    }
  }
  // Another user's listener shows only when it takes a connection.
  use.has_listener =
      !use.listeners.empty() || connect_to_port(port, Deadline(Duration{2000})) != nullptr;
  return use;
}

}  // namespace deskhand
