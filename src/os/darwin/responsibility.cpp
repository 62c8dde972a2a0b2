#include "os/darwin/responsibility.hpp"

#include <unistd.h>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "os/channel.hpp"
#include "os/darwin/frameworks/system.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace mac {

std::vector<ProcessRecord> lineage_of(std::int64_t pid) {
  constexpr std::size_t max_generations = 64;
  std::vector<ProcessRecord> lineage;
  for (auto process = process_record(pid); process && lineage.size() < max_generations;
       process = process_record(process->parent))
    lineage.push_back(*process);
  return lineage;
}

std::optional<ProcessRecord> responsible_for(std::int64_t pid) {
  if (const auto ask = responsible_pid_function())
    return process_record(ask(static_cast<std::int32_t>(pid)));
  for (const ProcessRecord& process : lineage_of(pid)) {
    if (!bundle_around(process.path).empty()) return process;
  }
  return std::nullopt;
}

std::string bundle_around(const std::string& program) {
  constexpr std::string_view ending = ".app";
  const std::size_t at = program.find(".app/Contents/");
  return at == std::string::npos ? "" : program.substr(0, at + ending.size());
}

}  // namespace mac

namespace {

/// A process whose responsible program is unknown, or has ended, shares its permissions with
/// nobody.
ProcessId grantee_of(std::int64_t pid) {
  return mac::responsible_for(pid).value_or(mac::ProcessRecord{{pid, 0}}).id;
}

}  // namespace

std::string security_context_id() {
  const ProcessId grantee = grantee_of(getpid());
  return formatted(
      "{:016x}", Hasher().add(static_cast<std::uint64_t>(grantee.pid)).add(grantee.start).digest());
}

// Another program of this user could find the daemon's socket, and would then get its permissions.
bool is_trusted(const Peer& peer) {
  return peer.user == geteuid() && grantee_of(peer.pid) == grantee_of(getpid());
}

}  // namespace deskhand
