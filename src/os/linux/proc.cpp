#include "os/linux/proc.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <ctime>

#include "base/deadline.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/posix/posix.hpp"

namespace deskhand {
namespace {

/// Returns an empty text on any failure, because a process may end or deny access at any moment.
std::string read_proc(std::int64_t pid, std::string_view name) {
  const Descriptor file(open(formatted("/proc/{}/{}", pid, name).c_str(), O_RDONLY | O_CLOEXEC));
  std::string content;
  while (file && read_some(file.get(), content) > 0) {
  }
  return content;
}

}  // namespace

std::optional<ProcessState> process_state(std::int64_t pid) {
  // These fields follow the command, which is in parentheses and may hold any character. See
  // proc(5).
  enum Field : std::uint8_t {
    Status = 0,
    Parent = 1,
    SessionId = 3,
    KernelFlags = 6,
    Threads = 17,
    Start = 19,
    WaitStatus = 49
  };
  // PF_EXITING, and PF_SIGNALED for the time in which a process writes its core dump.
  constexpr std::uint64_t exiting_flags = 0x404;
  const std::string stat = read_proc(pid, "stat");
  const std::size_t open = stat.find('(');
  const std::size_t close = stat.rfind(") ");
  if (open == std::string::npos || close == std::string::npos) return std::nullopt;
  const std::vector<std::string_view> fields = split(std::string_view(stat).substr(close + 2), ' ');
  if (fields.size() <= WaitStatus) return std::nullopt;
  const auto number = [&](Field field) { return parse_integer(trim(fields[field])).value_or(0); };
  const bool is_exiting = (static_cast<std::uint64_t>(number(KernelFlags)) & exiting_flags) != 0;
  return ProcessState{
      {.id = {pid, static_cast<std::uint64_t>(number(Start))},
       .parent = number(Parent),
       .session = number(SessionId),
       .stopped = fields[Status] == "T",
       .command = stat.substr(open + 1, close - open - 1)},
      fields[Status] == "X" || (fields[Status] == "Z" && number(Threads) <= 1),
      is_exiting ? std::optional(static_cast<int>(number(WaitStatus))) : std::nullopt};
}

std::optional<ProcessInfo> process_info(std::int64_t pid) {
  const std::optional<ProcessState> state = process_state(pid);
  if (!state || state->has_ended) return std::nullopt;
  return state->info;
}

std::vector<ProcessInfo> processes_of_this_user() {
  std::vector<ProcessInfo> processes;
  for (const std::string& name : file_names("/proc")) {
    const std::optional<std::int64_t> pid = parse_integer(name);
    struct stat status{};
    if (!pid || stat(("/proc/" + name).c_str(), &status) != 0 || status.st_uid != geteuid()) {
      continue;
    }
    if (std::optional<ProcessInfo> info = process_info(*pid)) processes.push_back(*std::move(info));
  }
  return processes;
}

bool is_alive(const ProcessId& process) {
  const std::optional<ProcessInfo> info = process_info(process.pid);
  return info && info->id == process;
}

std::vector<std::int64_t> lineage_of(std::int64_t pid) {
  constexpr std::size_t max_generations = 256;
  std::vector<std::int64_t> lineage;
  for (auto info = process_info(pid); info && lineage.size() < max_generations;
       info = process_info(info->parent)) {
    lineage.push_back(info->id.pid);
  }
  return lineage;
}

std::string program_name(const ProcessInfo& process) {
  std::array<char, 4096> buffer;
  const ssize_t length =
      readlink(formatted("/proc/{}/exe", process.id.pid).c_str(), buffer.data(), buffer.size());
  if (length <= 0) return repair_utf8(process.command);
  std::string_view path(buffer.data(), static_cast<std::size_t>(length));
  constexpr std::string_view upgraded = " (deleted)";
  if (path.ends_with(upgraded)) path.remove_suffix(upgraded.size());
  const std::string_view name = path.substr(path.rfind('/') + 1);
  // The kernel cuts the short name at 15 bytes. For an interpreter, the short name is that of the
  // script, so the executable's name is used only to complete a name that was cut.
  constexpr std::size_t cut_length = 15;
  const bool is_cut = process.command.size() >= cut_length && name.starts_with(process.command);
  return repair_utf8(is_cut ? name : process.command);
}

std::int64_t start_time(const ProcessId& process) {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  const std::int64_t since_boot = (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
  const std::int64_t started =
      static_cast<std::int64_t>(process.start) * 1000 / sysconf(_SC_CLK_TCK);
  return wall_time() - since_boot + started;
}

std::vector<std::string> command_line_of(std::int64_t pid) {
  std::string content = read_proc(pid, "cmdline");
  if (content.empty()) return {};
  if (content.back() == '\0') content.pop_back();
  const std::vector<std::string_view> words = split(content, '\0');
  return {words.begin(), words.end()};
}

Environment environment_of(std::int64_t pid) {
  Environment environment;
  const std::string content = read_proc(pid, "environ");
  for (const std::string_view entry : split(content, '\0')) {
    const std::size_t equals = entry.find('=');
    if (equals != std::string_view::npos) {
      environment.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
  }
  return environment;
}

}  // namespace deskhand
