// Finds the users of a TCP port in /proc.

#include <netinet/in.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"
#include "os/loopback.hpp"

namespace deskhand {
namespace {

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

}  // namespace deskhand
