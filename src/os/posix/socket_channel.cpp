#include "os/posix/socket_channel.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

namespace deskhand {
namespace {

class SocketChannel : public Channel {
 public:
  explicit SocketChannel(Descriptor socket) : socket_(std::move(socket)) {}

  bool send(std::string_view bytes, Deadline deadline) override {
    while (!bytes.empty()) {
      const ssize_t sent = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(sent));
      } else if ((errno != EAGAIN && errno != EINTR) || deadline.passed()) {
        return false;
      } else {
        becomes_ready(socket_.get(), POLLOUT, Deadline::max_block_time);
      }
    }
    return true;
  }

  std::optional<std::string> receive(Duration wait) override {
    std::string bytes;
    if (!becomes_ready(socket_.get(), POLLIN, wait)) return bytes;
    const long count = read_some(socket_.get(), bytes);
    return count > 0 || (count < 0 && errno == EAGAIN) ? std::optional(bytes) : std::nullopt;
  }

 private:
  Descriptor socket_;
};

}  // namespace

bool becomes_ready(int descriptor, short events, Duration wait) {
  pollfd watched{descriptor, events, 0};
  return poll(&watched, 1, static_cast<int>(wait.count())) > 0;
}

std::unique_ptr<Channel> channel_over(Descriptor socket) {
  return std::make_unique<SocketChannel>(std::move(socket));
}

}  // namespace deskhand
