#include "platform/linux/wayland/client/socket.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "os/posix/system.hpp"
#include "platform/platform.hpp"

namespace deskhand::wayland {

std::string runtime_path(const Environment& environment, const std::string& name) {
  if (name.starts_with('/')) return name;
  const std::string folder = variable(environment, "XDG_RUNTIME_DIR");
  return formatted("{}/{}", folder.empty() ? formatted("/run/user/{}", geteuid()) : folder, name);
}

Descriptor connect_to(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  if (path.size() >= sizeof address.sun_path) return {};
  std::ranges::copy(path, std::begin(address.sun_path));
  Descriptor socket = new_socket(AF_UNIX);
  const bool is_connected =
      connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  return is_connected ? std::move(socket) : Descriptor();
}

std::int64_t listener_of(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 ? peer.pid : 0;
}

bool is_ready(int descriptor, short events, Deadline deadline) {
  deadline.throw_if_cancelled();
  pollfd watched{descriptor, events, 0};
  const Duration limit = std::min(deadline.remaining(), Deadline::max_block_time);
  return poll(&watched, 1, static_cast<int>(limit.count())) > 0;
}

std::string read_up_to(const Descriptor& source, std::size_t size, const std::string& sender,
                       Deadline deadline) {
  // A sender may have to encode a picture first.
  constexpr Duration max_silence = unresponsive_after * 2;
  std::string bytes;
  std::array<char, std::size_t{1} << 16U> part{};
  for (Deadline silence(max_silence); bytes.size() < size;) {
    deadline.check();
    if (silence.passed())
      throw Error(Code::Unresponsive, sender + " is not responding",
                  "try again once it has finished its work");
    if (!is_ready(source.get(), POLLIN, deadline)) continue;
    const long count = read(source.get(), part.data(), std::min(part.size(), size - bytes.size()));
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) continue;
    if (count <= 0) break;
    bytes.append(part.data(), static_cast<std::size_t>(count));
    silence = Deadline(max_silence);
  }
  return bytes;
}

void write_patiently(const Descriptor& sink, std::string_view bytes) {
  fcntl(sink.get(), F_SETFL, O_NONBLOCK);
  for (Deadline silence(unresponsive_after); sink && !bytes.empty() && !silence.passed();) {
    if (!is_ready(sink.get(), POLLOUT, silence)) continue;
    const long count = write(sink.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EAGAIN && errno != EINTR) return;
    bytes.remove_prefix(static_cast<std::size_t>(std::max(count, 0L)));
    silence = Deadline(unresponsive_after);
  }
}

}  // namespace deskhand::wayland
