#include "os/posix/system.hpp"

#include <crt_externs.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

#include "base/format.hpp"
#include "base/hash.hpp"

namespace deskhand {
namespace {

// Another thread may start a program before the flag is set. That program still does not get the
// descriptor, because `start_process` closes all others.
Descriptor closing_on_exec(int number) {
  if (number >= 0) fcntl(number, F_SETFD, FD_CLOEXEC);
  return Descriptor(number);
}

Descriptor prepared_socket(int number) {
  const int on = 1;
  if (number >= 0) {
    fcntl(number, F_SETFL, O_NONBLOCK);
    setsockopt(number, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
  }
  return closing_on_exec(number);
}

}  // namespace

const char* const curl_library = "/usr/lib/libcurl.4.dylib";

const char* const library_path_variable = "DYLD_LIBRARY_PATH";

char** environment_entries() { return *_NSGetEnviron(); }

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw system_error("make a pipe", errno);
  return {closing_on_exec(ends[0]), closing_on_exec(ends[1])};
}

Descriptor new_socket(int family) { return prepared_socket(socket(family, SOCK_STREAM, 0)); }

Descriptor accept_connection(const Descriptor& listener) {
  return prepared_socket(accept(listener.get(), nullptr, nullptr));
}

std::optional<Peer> peer_of(const Descriptor& socket) {
  Peer peer;
  gid_t group = 0;
  socklen_t size = sizeof peer.pid;
  if (getpeereid(socket.get(), &peer.user, &group) != 0 ||
      getsockopt(socket.get(), SOL_LOCAL, LOCAL_PEERPID, &peer.pid, &size) != 0)
    return std::nullopt;
  return peer;
}

// A socket's address holds 103 bytes, so a deep folder is reached through a link. The link lies in
// the temporary folder that the system gives to this user alone.
ShortPath short_path_to(const std::string& folder) {
  constexpr std::size_t max_length = 72;
  if (folder.size() <= max_length) return {.path = folder};
  std::array<char, PATH_MAX> temporary{};
  if (confstr(_CS_DARWIN_USER_TEMP_DIR, temporary.data(), temporary.size()) == 0)
    throw system_error("find the temporary folder", errno);
  const std::string link =
      formatted("{}dh{:016x}", temporary.data(), Hasher().add(folder).digest());
  if (symlink(folder.c_str(), link.c_str()) != 0 && errno != EEXIST)
    throw system_error("make a link in the temporary folder", errno);
  return {.path = link};
}

bool is_device_folder(std::string_view folder) { return folder.starts_with("/dev/"); }

// `fsync` alone leaves the data in the disk's cache. Some file systems have nothing stronger.
bool flush_to_disk(const Descriptor& file) {
  return fcntl(file.get(), F_FULLFSYNC) == 0 || fsync(file.get()) == 0;
}

std::string how_to_install(std::string_view /*library*/) {
  return "the library is a part of macOS, and deskhand needs macOS 13 or later";
}

}  // namespace deskhand
