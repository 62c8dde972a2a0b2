#include "os/windows/process_family.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "os/windows/processes.hpp"

// After windows.h.
#include <tlhelp32.h>

namespace deskhand::win {
namespace {

/// Returns whether an exit code is the code of an exception that the program did not handle.
bool is_exception_code(DWORD code) {
  constexpr DWORD breakpoint = 0x80000003;
  constexpr DWORD dotnet_exception = 0xE0434352;
  constexpr DWORD cpp_exception = 0xE06D7363;
  return (code >> 28U) == 0xC || code == breakpoint || code == dotnet_exception ||
         code == cpp_exception;
}

class HandleExitWatch : public ExitWatch {
 public:
  explicit HandleExitWatch(KernelHandle process) : process_(std::move(process)) {}

  std::optional<ProcessEnd> end() override {
    // The code is set when the process starts to end, and the handle is signalled only later.
    const bool is_signalled = WaitForSingleObject(process_.get(), 0) == WAIT_OBJECT_0;
    DWORD code = 0;
    if (GetExitCodeProcess(process_.get(), &code) == FALSE)
      return is_signalled ? std::optional(ProcessEnd{}) : std::nullopt;
    if (code == STILL_ACTIVE && !is_signalled) return std::nullopt;
    return ProcessEnd{
        .exit_code = static_cast<int>(code),
        .crash = is_exception_code(code) ? formatted("exception 0x{:08X}", code) : ""};
  }

 private:
  KernelHandle process_;
};

}  // namespace

std::unique_ptr<ExitWatch> watch_exit_of(const ProcessId& process) {
  KernelHandle handle(OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE,
                                  static_cast<DWORD>(process.pid)));
  if (!handle || start_time_of(handle.get()) != process.start) return nullptr;
  return std::make_unique<HandleExitWatch>(std::move(handle));
}

bool ProcessFamily::add(DWORD pid, std::uint64_t earliest_start) {
  KernelHandle handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid));
  if (!handle) return false;
  const std::uint64_t start = start_time_of(handle.get());
  if (start < earliest_start) return false;
  members_.emplace(pid, Member{std::move(handle), start});
  return true;
}

void ProcessFamily::add_new_descendants() {
  const KernelHandle snapshot = owned(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  PROCESSENTRY32W entry{};
  entry.dwSize = sizeof entry;
  // The list may have a child before its parent, so it is read until nothing is added.
  for (bool has_grown = snapshot != nullptr; std::exchange(has_grown, false);) {
    for (BOOL more = Process32FirstW(snapshot.get(), &entry); more != FALSE;
         more = Process32NextW(snapshot.get(), &entry)) {
      const auto parent = members_.find(entry.th32ParentProcessID);
      if (parent == members_.end() || members_.contains(entry.th32ProcessID)) continue;
      // A process that is older than the member is the child of an earlier holder of that pid.
      has_grown = add(entry.th32ProcessID, parent->second.start) || has_grown;
    }
  }
}

bool ProcessFamily::includes(const ProcessId& process) {
  const auto pid = static_cast<DWORD>(process.pid);
  if (!members_.contains(pid)) add_new_descendants();
  return members_.contains(pid);
}

std::vector<CommandWords> ProcessFamily::running_commands() {
  add_new_descendants();
  std::vector<CommandWords> commands;
  for (const auto& [pid, member] : members_) {
    const std::optional<ProcessInfo> info = process_info(pid);
    if (!info) continue;
    CommandWords& command = commands.emplace_back(command_of(info->id));
    // The first word of a command line need not name the file that runs.
    command.resize(std::max<std::size_t>(command.size(), 1));
    command.front() = info->name;
  }
  return commands;
}

}  // namespace deskhand::win
