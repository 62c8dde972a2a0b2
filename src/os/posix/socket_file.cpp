#include "os/posix/socket_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "base/format.hpp"
#include "os/posix/socket_channel.hpp"

namespace deskhand {
namespace {

Descriptor if_trusted(Descriptor socket) {
  const std::optional<Peer> peer = peer_of(socket);
  return peer && is_trusted(*peer) ? std::move(socket) : Descriptor();
}

/// The buffers of a message with one byte and room for one descriptor.
struct Envelope {
  Envelope() {
    header.msg_iov = &bytes;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = sizeof control;
  }
  Envelope(const Envelope&) = delete;
  Envelope& operator=(const Envelope&) = delete;

  char label = 0;
  iovec bytes{&label, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{};
};

}  // namespace

SocketFile::SocketFile(const std::string& folder, const std::string& name)
    : folder_(short_path_to(folder)), path_(formatted("{}/{}", folder_.path, name)) {
  address_.sun_family = AF_UNIX;
  std::ranges::copy(path_, std::begin(address_.sun_path));
}

Descriptor SocketFile::listen() const {
  remove();
  Descriptor socket = new_socket(AF_UNIX);
  if (bind(socket.get(), reinterpret_cast<const sockaddr*>(&address_), sizeof(address_)) != 0 ||
      chmod(path_.c_str(), S_IRUSR | S_IWUSR) != 0 || ::listen(socket.get(), SOMAXCONN) != 0)
    throw system_error("open a socket in the state folder", errno);
  return socket;
}

Descriptor SocketFile::connect() const {
  Descriptor socket = new_socket(AF_UNIX);
  if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address_), sizeof(address_)) != 0)
    return {};
  return if_trusted(std::move(socket));
}

void SocketFile::remove() const { unlink(path_.c_str()); }

Descriptor accept_own_user(const Descriptor& listener) {
  return if_trusted(accept_connection(listener));
}

bool send_parcel(const Descriptor& socket, char label, int enclosed) {
  Envelope envelope;
  envelope.label = label;
  if (cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header); rights != nullptr && enclosed >= 0) {
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof(enclosed));
    std::memcpy(CMSG_DATA(rights), &enclosed, sizeof(enclosed));
  } else {
    envelope.header.msg_controllen = 0;
  }
  return sendmsg(socket.get(), &envelope.header, MSG_NOSIGNAL) == 1;
}

Parcel receive_parcel(const Descriptor& socket, Duration patience) {
  Envelope envelope;
  if (!becomes_ready(socket.get(), POLLIN, patience) ||
      recvmsg(socket.get(), &envelope.header, 0) != 1)
    return {};
  int enclosed = -1;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
      rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
    std::memcpy(&enclosed, CMSG_DATA(rights), sizeof(enclosed));
    fcntl(enclosed, F_SETFD, FD_CLOEXEC);
  }
  return {envelope.label, Descriptor(enclosed)};
}

}  // namespace deskhand
