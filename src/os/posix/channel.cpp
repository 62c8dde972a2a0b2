#include "os/channel.hpp"

#include <poll.h>

#include "base/format.hpp"
#include "os/files.hpp"
#include "os/posix/socket_channel.hpp"
#include "os/posix/socket_file.hpp"

namespace deskhand {
namespace {

SocketFile daemon_socket(const Context& context) {
  return {state_folder(context, "daemon"), formatted("{}.socket", security_context_id())};
}

std::unique_ptr<Channel> channel_or_null(Descriptor socket) {
  return socket ? channel_over(std::move(socket)) : nullptr;
}

class SocketListener : public ChannelListener {
 public:
  explicit SocketListener(const Context& context)
      : file_(daemon_socket(context)), socket_(file_.listen()) {}
  SocketListener(const SocketListener&) = delete;
  SocketListener& operator=(const SocketListener&) = delete;
  ~SocketListener() override { file_.remove(); }

  std::unique_ptr<Channel> accept(Duration wait) override {
    if (!becomes_ready(socket_.get(), POLLIN, wait)) return nullptr;
    return channel_or_null(accept_own_user(socket_));
  }

 private:
  SocketFile file_;
  Descriptor socket_;
};

}  // namespace

std::unique_ptr<ChannelListener> listen_as_daemon(const Context& context) {
  return std::make_unique<SocketListener>(context);
}

std::unique_ptr<Channel> connect_to_daemon(const Context& context) {
  return channel_or_null(daemon_socket(context).connect());
}

}  // namespace deskhand
