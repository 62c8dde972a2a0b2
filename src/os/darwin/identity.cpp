// The identities of the running program and of the machine's current boot.

#include <mach-o/dyld.h>
#include <sys/stat.h>
#include <sys/sysctl.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "base/format.hpp"
#include "os/files.hpp"
#include "os/handle.hpp"
#include "os/own_program.hpp"
#include "os/posix/posix.hpp"

namespace deskhand {

std::string own_program_path() {
  std::array<char, std::size_t{PATH_MAX} * 2> path{};
  std::uint32_t size = path.size();
  const Handle<char, std::free> program(
      _NSGetExecutablePath(path.data(), &size) == 0 ? realpath(path.data(), nullptr) : nullptr);
  if (!program) throw system_error("find deskhand's own program", errno);
  return program.get();
}

std::string build_stamp() {
  struct stat status{};
  stat(own_program_path().c_str(), &status);
  return formatted("{} {}.{}", status.st_size, status.st_mtimespec.tv_sec,
                   status.st_mtimespec.tv_nsec);
}

std::string boot_id() {
  std::array<char, 64> id{};
  std::size_t size = id.size() - 1;
  sysctlbyname("kern.bootsessionuuid", id.data(), &size, nullptr, 0);
  return id.data();
}

}  // namespace deskhand
