#include "os/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "os/files.hpp"
#include "os/handle.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/socket_channel.hpp"
#include "os/posix/spawn.hpp"

namespace deskhand {
namespace {

std::unique_ptr<Channel> channel_to_own_user(Descriptor socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid())
    return nullptr;
  return channel_over(std::move(socket));
}

Descriptor new_socket() {
  return Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

/// An address holds 107 bytes, so it goes through the open folder, however long that one's path is.
class SocketPlace {
 public:
  explicit SocketPlace(const Context& context)
      : folder_(open(state_folder(context, "daemon").c_str(), O_PATH | O_CLOEXEC)),
        path_(formatted("/proc/self/fd/{}/{}.socket", folder_.get(), security_context_id())) {
    address_.sun_family = AF_UNIX;
    std::ranges::copy(path_, std::begin(address_.sun_path));
  }

  const char* path() const { return path_.c_str(); }
  const sockaddr* address() const { return reinterpret_cast<const sockaddr*>(&address_); }

 private:
  Descriptor folder_;
  std::string path_;
  sockaddr_un address_{};
};

class SocketListener : public ChannelListener {
 public:
  explicit SocketListener(const Context& context) : place_(context) {
    unlink(place_.path());
    if (bind(socket_.get(), place_.address(), sizeof(sockaddr_un)) != 0 ||
        chmod(place_.path(), S_IRUSR | S_IWUSR) != 0 || listen(socket_.get(), SOMAXCONN) != 0)
      throw system_error("open the daemon's socket", errno);
  }
  SocketListener(const SocketListener&) = delete;
  SocketListener& operator=(const SocketListener&) = delete;
  ~SocketListener() override { unlink(place_.path()); }

  std::unique_ptr<Channel> accept(Duration wait) override {
    if (!becomes_ready(socket_.get(), POLLIN, wait)) return nullptr;
    return channel_to_own_user(
        Descriptor(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)));
  }

 private:
  SocketPlace place_;
  Descriptor socket_ = new_socket();
};

struct stat status_of(const std::string& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return status;
}

}  // namespace

std::string security_context_id() {
  Hasher hasher;
  for (const char* kind : {"mnt", "pid", "net", "user"})
    hasher.add(status_of(formatted("/proc/self/ns/{}", kind)).st_ino);
  // Only this tells the umask without changing it.
  const std::string status = read_file("/proc/self/status", std::size_t{1} << 20U).value_or("");
  for (const char* field :
       {"\nUmask:", "\nGid:", "\nGroups:", "\nCapEff:", "\nNoNewPrivs:", "\nSeccomp:"}) {
    const std::size_t start = std::min(status.find(field), status.size());
    hasher.add(std::string_view(status).substr(start, status.find('\n', start + 1) - start));
  }
  return formatted("{:016x}", hasher.digest());
}

std::unique_ptr<ChannelListener> listen_as_daemon(const Context& context) {
  return std::make_unique<SocketListener>(context);
}

std::unique_ptr<Channel> connect_to_daemon(const Context& context) {
  const SocketPlace place(context);
  Descriptor socket = new_socket();
  if (connect(socket.get(), place.address(), sizeof(sockaddr_un)) != 0) return nullptr;
  return channel_to_own_user(std::move(socket));
}

void start_own_program(const Context& context, const std::vector<std::string>& arguments,
                       const std::string& log_path) {
  // With a desktop's variables it would count as one of that desktop's programs, and end with it.
  SpawnRequest request{.command = arguments,
                       .environment = {{"DESKHAND_STATE", state_folder(context, "daemon") + "/.."}},
                       .log_path = log_path};
  if (const std::string libraries = variable(context.environment, "LD_LIBRARY_PATH");
      !libraries.empty())
    request.environment["LD_LIBRARY_PATH"] = libraries;
  request.command.insert(request.command.begin(), own_program_path());
  const Spawned started(request);
}

std::string build_stamp() {
  const struct stat status = status_of("/proc/self/exe");
  return formatted("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

std::string own_program_path() {
  const Handle<char, std::free> program(realpath("/proc/self/exe", nullptr));
  if (!program) throw system_error("find deskhand's own program", errno);
  return program.get();
}

}  // namespace deskhand
