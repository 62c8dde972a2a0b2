#include "platform/linux/private_desktop/launched.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/linux/proc.hpp"
#include "platform/linux/private_desktop/record.hpp"

namespace deskhand {
namespace {

/// Each line of this file has a process's id and its start time.
std::string launched_path(const Environment& desktop) {
  return variable(desktop, "XDG_RUNTIME_DIR") + "/deskhand-launched";
}

}  // namespace

void record_launched(const Environment& desktop, std::int64_t pid) {
  if (!desktop.contains(desktop_token_variable) || !desktop.contains("XDG_RUNTIME_DIR")) return;
  const std::optional<ProcessInfo> process = process_info(pid);
  if (!process) return;
  try {
    append_to_file(launched_path(desktop), formatted("{} {}\n", pid, process->id.start), "");
  } catch (const Error&) {
    // The program is already running, so the launch must not fail. The token finds most programs.
    return;
  }
}

std::vector<ProcessId> launched_on(const Environment& desktop) {
  constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;
  const std::string content = read_file(launched_path(desktop), max_file_bytes).value_or("");
  std::vector<ProcessId> processes;
  for (const std::string_view line : split(content, '\n')) {
    const std::vector<std::string_view> fields = split(line, ' ');
    if (fields.size() != 2) continue;
    processes.push_back({parse_integer(fields.front()).value_or(0),
                         static_cast<std::uint64_t>(parse_integer(fields.back()).value_or(0))});
  }
  return processes;
}

}  // namespace deskhand
