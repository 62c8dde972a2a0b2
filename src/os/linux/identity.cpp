// The identities that Linux reports in /proc: those of the running program, of its security context
// and of the machine's current boot.

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "os/channel.hpp"
#include "os/files.hpp"
#include "os/handle.hpp"
#include "os/own_program.hpp"
#include "os/posix/posix.hpp"

namespace deskhand {
namespace {

struct stat status_of(const std::string& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return status;
}

}  // namespace

std::string build_stamp() {
  const struct stat status = status_of("/proc/self/exe");
  return formatted("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

std::string own_program_path() {
  const Handle<char, std::free> program(realpath("/proc/self/exe", nullptr));
  if (!program) throw system_error("find deskhand's own program", errno);
  return program.get();
}

std::string security_context_id() {
  Hasher hasher;
  for (const char* kind : {"mnt", "pid", "net", "user"})
    hasher.add(status_of(formatted("/proc/self/ns/{}", kind)).st_ino);
  // This file is the only way to read the umask without changing it.
  const std::string status = read_file("/proc/self/status", std::size_t{1} << 20U).value_or("");
  for (const char* field :
       {"\nUmask:", "\nGid:", "\nGroups:", "\nCapEff:", "\nNoNewPrivs:", "\nSeccomp:"}) {
    const std::size_t start = std::min(status.find(field), status.size());
    hasher.add(std::string_view(status).substr(start, status.find('\n', start + 1) - start));
  }
  return formatted("{:016x}", hasher.digest());
}

std::string boot_id() {
  constexpr std::size_t max_id_length = 256;
  return std::string(
      trim(read_file("/proc/sys/kernel/random/boot_id", max_id_length).value_or("")));
}

}  // namespace deskhand
