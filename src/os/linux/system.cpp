#include "os/posix/system.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "base/format.hpp"

namespace deskhand {

const char* const curl_library = "libcurl.so.4";

const char* const library_path_variable = "LD_LIBRARY_PATH";

char** environment_entries() { return environ; }

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw system_error("make a pipe", errno);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor new_socket(int family) {
  return Descriptor(socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

Descriptor accept_connection(const Descriptor& listener) {
  return Descriptor(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
}

std::optional<Peer> peer_of(const Descriptor& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return std::nullopt;
  return Peer{peer.uid, peer.pid};
}

ShortPath short_path_to(const std::string& folder) {
  // A socket's address holds 107 bytes. The path of a descriptor fits, however deep the folder is.
  Descriptor opened(open(folder.c_str(), O_PATH | O_CLOEXEC));
  std::string path = formatted("/proc/self/fd/{}", opened.get());
  return {std::move(opened), std::move(path)};
}

bool is_device_folder(std::string_view folder) {
  return folder.starts_with("/proc/") ||
         (folder.starts_with("/dev/") && !folder.starts_with("/dev/shm/"));
}

bool flush_to_disk(const Descriptor& file) { return fsync(file.get()) == 0; }

}  // namespace deskhand
