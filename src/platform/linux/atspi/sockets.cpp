#include "platform/linux/atspi/sockets.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <list>
#include <mutex>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "os/files.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/spawn.hpp"

namespace deskhand::atspi {
namespace {

struct IdleSockets {
  std::mutex mutex;
  /// The newest connection comes first.
  std::list<std::pair<std::string, Bus>> all;
};

IdleSockets& idle_sockets() {
  static IdleSockets sockets;
  return sockets;
}

Bus take_idle_socket(const std::string& address) {
  IdleSockets& idle = idle_sockets();
  const std::scoped_lock lock(idle.mutex);
  const auto found =
      std::ranges::find_if(idle.all, [&](const auto& each) { return each.first == address; });
  if (found == idle.all.end()) return nullptr;
  Bus connection = std::move(found->second);
  idle.all.erase(found);
  return connection;
}

/// Counts a new connection, and returns the count. Each program has a file with one byte for each
/// connection, which all processes of the user share.
long count_connection(const Context& context, const std::string& address) {
  constexpr std::size_t max_programs = 200;
  const std::string folder = state_folder(context, "sockets");
  const std::string path = formatted("{}/{:x}", folder, Hasher().add(address).digest());
  const Descriptor file(
      open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR));
  write_all(file.get(), ".");
  const long count = lseek(file.get(), 0, SEEK_END);
  const std::vector<std::string> names =
      count == 1 ? file_names(folder) : std::vector<std::string>();
  if (names.size() > max_programs) {
    for (const std::string& name : names) remove_file(formatted("{}/{}", folder, name));
  }
  return count;
}

}  // namespace

bool is_own_socket(const std::string& address) {
  constexpr std::string_view prefix = "unix:path=";
  const std::string path = address.starts_with(prefix)
                               ? address.substr(prefix.size(), address.find(',') - prefix.size())
                               : "";
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISSOCK(status.st_mode) && status.st_uid == geteuid();
}

Bus take_socket(const std::string& address) {
  Bus connection = take_idle_socket(address);
  return connection ? std::move(connection) : connect_bus(address, BusKind::Direct);
}

Bus take_rationed_socket(const Context& context, const std::string& address) {
  // With this many leaked connections, a direct call is as slow as a call through the bus.
  constexpr long ration = 20;
  if (Bus connection = take_idle_socket(address)) return connection;
  return count_connection(context, address) <= ration ? take_socket(address) : nullptr;
}

void release_socket(const std::string& address, Bus connection) {
  constexpr std::size_t max_idle = 16;
  if (!connection || sd_bus_is_open(connection.get()) <= 0) return;
  IdleSockets& idle = idle_sockets();
  const std::scoped_lock lock(idle.mutex);
  idle.all.emplace_front(address, std::move(connection));
  if (idle.all.size() > max_idle) idle.all.pop_back();
}

void keep_socket_open(const Bus& connection) {
  const int socket = sd_bus_get_fd(connection.get());
  if (socket < 0 || fcntl(socket, F_SETFL, 0) != 0) return;
  const Spawned holder({.command = {"/bin/sh", "-c", "cat <&3 &"},
                        .environment = {{"PATH", "/usr/bin:/bin"}},
                        .log_path = "/dev/null",
                        .third_descriptor = socket});
}

}  // namespace deskhand::atspi
