#include "platform/linux/atspi/sockets/pool.hpp"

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
#include "platform/linux/atspi/protocol.hpp"
#include "platform/linux/atspi/sockets/keeper.hpp"
#include "platform/platform.hpp"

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

std::string file_name_for(const std::string& address, std::string_view suffix) {
  return formatted("{:x}{}", Hasher().add(address).digest(), suffix);
}

SocketKeeper keeper_of(const Context& context, const std::string& address) {
  return {state_folder(context, "sockets"), file_name_for(address, ".socket")};
}

/// The bridge answers in order, so no reply for this process can follow the reply to a new call.
/// The next process would take such a reply for the reply to one of its own calls.
bool has_nothing_in_flight(const Bus& connection) {
  constexpr Duration patience{100};
  bool is_answered = false;
  Pipeline calls;
  calls.call(connection.get(), {"", root_path}, accessible, "GetRole",
             [&](Reply& role) { is_answered = !role.failed(); });
  calls.wait(Deadline(unresponsive_after), patience);
  return is_answered;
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

Bus SocketPool::take_idle() const {
  if (Bus connection = take_idle_socket(address_)) return connection;
  return adopt_connection(keeper_of(*context_, address_).withdraw());
}

Bus SocketPool::take() const {
  if (address_.empty()) return nullptr;
  Bus connection = take_idle();
  return connection ? std::move(connection) : connect_bus(address_, BusKind::Direct);
}

Bus SocketPool::take_rationed() const {
  // With this many leaked connections, a direct call is as slow as a call through the bus.
  constexpr long ration = 20;
  if (address_.empty()) return nullptr;
  if (Bus connection = take_idle()) return connection;
  return count_connection() <= ration ? connect_bus(address_, BusKind::Direct) : nullptr;
}

void SocketPool::release(Bus connection) const {
  constexpr std::size_t max_idle = 16;
  if (!connection || sd_bus_is_open(connection.get()) <= 0) return;
  IdleSockets& idle = idle_sockets();
  const std::scoped_lock lock(idle.mutex);
  idle.all.emplace_front(address_, std::move(connection));
  if (idle.all.size() > max_idle) idle.all.pop_back();
}

void SocketPool::hand_over() const {
  if (address_.empty()) return;
  const SocketKeeper keeper = keeper_of(*context_, address_);
  while (Bus connection = take_idle_socket(address_)) {
    // A server reuses its first connection, so only short commands get to a second connection.
    struct stat counter{};
    const bool needs_keeper = !context_->is_embedded &&
                              stat(state_file("").c_str(), &counter) == 0 && counter.st_size > 1;
    const bool has_keeper = keeper.is_running();
    if ((!has_keeper && !needs_keeper) || !has_nothing_in_flight(connection)) {
      release(std::move(connection));
      return;
    }
    if (!has_keeper) keeper.start(context_->environment);
    keeper.deposit(sd_bus_get_fd(connection.get()), Deposit::Idle);
  }
}

void SocketPool::park(const Bus& connection) const {
  const int socket = sd_bus_get_fd(connection.get());
  const SocketKeeper keeper = keeper_of(*context_, address_);
  if (socket < 0 || keeper.deposit(socket, Deposit::Parked)) return;
  if (!context_->is_embedded) {
    keeper.start(context_->environment);
    keeper.deposit(socket, Deposit::Parked);
  } else if (fcntl(socket, F_SETFL, 0) == 0) {
    // The program of a library's process is the host, which cannot act as the keeper.
    const Spawned holder({.command = {"/bin/sh", "-c", "cat <&3 &"},
                          .environment = {{"PATH", "/usr/bin:/bin"}},
                          .log_path = "/dev/null",
                          .third_descriptor = socket});
  }
}

std::string SocketPool::state_file(std::string_view suffix) const {
  return formatted("{}/{}", state_folder(*context_, "sockets"), file_name_for(address_, suffix));
}

/// Counts a new connection, and returns the count. Each program has a file with one byte for each
/// connection, which all processes of the user share.
long SocketPool::count_connection() const {
  constexpr std::size_t max_files = 600;
  const std::string folder = state_folder(*context_, "sockets");
  const Descriptor file(
      open(state_file("").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR));
  write_all(file.get(), ".");
  const long count = lseek(file.get(), 0, SEEK_END);
  const std::vector<std::string> names =
      count == 1 ? file_names(folder) : std::vector<std::string>();
  if (names.size() > max_files) {
    for (const std::string& name : names) remove_file(formatted("{}/{}", folder, name));
  }
  return count;
}

}  // namespace deskhand::atspi
