// Tells apart the processes of one user that Linux gives different privileges.

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "os/channel.hpp"
#include "os/files.hpp"
#include "os/posix/system.hpp"

namespace deskhand {

std::string security_context_id() {
  Hasher hasher;
  for (const char* kind : {"mnt", "pid", "net", "user"}) {
    struct stat link{};
    stat(formatted("/proc/self/ns/{}", kind).c_str(), &link);
    hasher.add(link.st_ino);
  }
  // This file is the only way to read the umask without changing it.
  const std::string status = read_file("/proc/self/status", std::size_t{1} << 20U).value_or("");
  for (const char* field :
       {"\nUmask:", "\nGid:", "\nGroups:", "\nCapEff:", "\nNoNewPrivs:", "\nSeccomp:"}) {
    const std::size_t start = std::min(status.find(field), status.size());
    hasher.add(std::string_view(status).substr(start, status.find('\n', start + 1) - start));
  }
  return formatted("{:016x}", hasher.digest());
}

bool is_trusted(const Peer& peer) { return peer.user == geteuid(); }

}  // namespace deskhand
