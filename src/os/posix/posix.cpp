#include "os/posix/posix.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "base/format.hpp"

namespace deskhand {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Error system_error(std::string_view what, int error_number, std::string hint,
                   std::source_location where) {
  const bool denied = error_number == EACCES || error_number == EPERM || error_number == EROFS;
  return {denied ? Code::AccessDenied : Code::Failed,
          formatted("could not {}: {}", what, std::generic_category().message(error_number)),
          std::move(hint), where};
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd writable{descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

long read_some(int descriptor, std::string& bytes) {
  std::array<char, 16384> buffer;
  ssize_t count = read(descriptor, buffer.data(), buffer.size());
  while (count < 0 && errno == EINTR) count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
  return count;
}

bool path_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

int exit_code_from(int wait_status) {
  constexpr int signal_base = 128;
  return WIFSIGNALED(wait_status) ? signal_base + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

}  // namespace deskhand
