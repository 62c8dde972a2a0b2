#include "os/darwin/processes.hpp"

#include <libproc.h>
#include <sys/sysctl.h>

#include <array>
#include <cstring>

#include "base/text.hpp"

namespace deskhand::mac {

std::optional<ProcessRecord> process_record(std::int64_t pid) {
  // Unlike `proc_pidinfo`, this also answers for root's processes, such as the `login` between a
  // terminal and its shell.
  std::array name{CTL_KERN, KERN_PROC, KERN_PROC_PID, static_cast<int>(pid)};
  kinfo_proc info{};
  std::size_t size = sizeof info;
  if (pid <= 0 || sysctl(name.data(), name.size(), &info, &size, nullptr, 0) != 0 || size == 0 ||
      info.kp_proc.p_stat == SZOMB)
    return std::nullopt;
  std::array<char, PROC_PIDPATHINFO_MAXSIZE> path{};
  const bool has_path = proc_pidpath(static_cast<int>(pid), path.data(), path.size()) > 0;
  const timeval start = info.kp_proc.p_starttime;
  return ProcessRecord{
      {pid, static_cast<std::uint64_t>((start.tv_sec * 1'000'000) + start.tv_usec)},
      info.kp_eproc.e_ppid,
      repair_utf8(has_path ? path.data() : std::data(info.kp_proc.p_comm)),
      (start.tv_sec * 1000) + (start.tv_usec / 1000)};
}

// The answer holds the number of arguments, the program's path, some NULs, and the arguments.
std::vector<std::string> arguments_of(std::int64_t pid) {
  std::array name{CTL_KERN, KERN_PROCARGS2, static_cast<int>(pid)};
  std::string answer(std::size_t{1} << 20U, '\0');
  std::size_t size = answer.size();
  int count = 0;
  if (sysctl(name.data(), name.size(), answer.data(), &size, nullptr, 0) != 0 ||
      size < sizeof count)
    return {};
  answer.resize(size);
  std::memcpy(&count, answer.data(), sizeof count);
  const std::size_t first = answer.find_first_not_of('\0', answer.find('\0', sizeof count));
  if (first == std::string::npos) return {};
  std::vector<std::string> arguments;
  for (const std::string_view word : split(std::string_view(answer).substr(first), '\0')) {
    if (std::ssize(arguments) < count) arguments.push_back(repair_utf8(word));
  }
  return arguments;
}

}  // namespace deskhand::mac
