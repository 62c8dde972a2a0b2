#include "os/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/format.hpp"
#include "os/files.hpp"
#include "os/posix/socket_channel.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

std::unique_ptr<Channel> channel_to_own_user(Descriptor socket) {
  if (peer_user(socket) != geteuid()) return nullptr;
  return channel_over(std::move(socket));
}

/// The address of the daemon's Unix socket, which is a file in the state folder.
class DaemonAddress {
 public:
  explicit DaemonAddress(const Context& context)
      : folder_(short_path_to(state_folder(context, "daemon"))),
        path_(formatted("{}/{}.socket", folder_.path, security_context_id())) {
    address_.sun_family = AF_UNIX;
    std::ranges::copy(path_, std::begin(address_.sun_path));
  }

  const char* path() const { return path_.c_str(); }
  const sockaddr* address() const { return reinterpret_cast<const sockaddr*>(&address_); }

 private:
  ShortPath folder_;
  std::string path_;
  sockaddr_un address_{};
};

class SocketListener : public ChannelListener {
 public:
  explicit SocketListener(const Context& context) : daemon_(context) {
    unlink(daemon_.path());
    if (bind(socket_.get(), daemon_.address(), sizeof(sockaddr_un)) != 0 ||
        chmod(daemon_.path(), S_IRUSR | S_IWUSR) != 0 || listen(socket_.get(), SOMAXCONN) != 0)
      throw system_error("open the daemon's socket", errno);
  }
  SocketListener(const SocketListener&) = delete;
  SocketListener& operator=(const SocketListener&) = delete;
  ~SocketListener() override { unlink(daemon_.path()); }

  std::unique_ptr<Channel> accept(Duration wait) override {
    if (!becomes_ready(socket_.get(), POLLIN, wait)) return nullptr;
    return channel_to_own_user(accept_connection(socket_));
  }

 private:
  DaemonAddress daemon_;
  Descriptor socket_ = new_socket(AF_UNIX);
};

}  // namespace

std::unique_ptr<ChannelListener> listen_as_daemon(const Context& context) {
  return std::make_unique<SocketListener>(context);
}

std::unique_ptr<Channel> connect_to_daemon(const Context& context) {
  const DaemonAddress daemon_address(context);
  Descriptor socket = new_socket(AF_UNIX);
  if (connect(socket.get(), daemon_address.address(), sizeof(sockaddr_un)) != 0) return nullptr;
  return channel_to_own_user(std::move(socket));
}

}  // namespace deskhand
