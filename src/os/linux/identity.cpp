// The identities that Linux reports in /proc: those of the running program and of the machine's
// current boot.

#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/handle.hpp"
#include "os/own_program.hpp"
#include "os/posix/posix.hpp"

namespace deskhand {

std::string build_stamp() {
  struct stat status{};
  stat("/proc/self/exe", &status);
  return formatted("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

std::string own_program_path() {
  const Handle<char, std::free> program(realpath("/proc/self/exe", nullptr));
  if (!program) throw system_error("find deskhand's own program", errno);
  return program.get();
}

std::string boot_id() {
  constexpr std::size_t max_id_length = 256;
  return std::string(
      trim(read_file("/proc/sys/kernel/random/boot_id", max_id_length).value_or("")));
}

}  // namespace deskhand
