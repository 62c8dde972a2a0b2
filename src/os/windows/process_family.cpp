#include "os/windows/process_family.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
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

ProcessFamily::ProcessFamily(HANDLE root) : job_(CreateJobObjectW(nullptr, nullptr)) {
  add(GetProcessId(root), 0);
  // The job limits nothing, and a process may leave it. Without a job, parents still find most
  // descendants.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_BREAKAWAY_OK;
  if (!job_ ||
      SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits,
                              sizeof limits) == FALSE ||
      AssignProcessToJobObject(job_.get(), root) == FALSE)
    job_.reset();
}

bool ProcessFamily::add(DWORD pid, std::uint64_t earliest_start) {
  KernelHandle handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid));
  if (!handle) return false;
  const std::uint64_t start = start_time_of(handle.get());
  if (start < earliest_start) return false;
  members_.emplace(pid, Member{std::move(handle), start});
  return true;
}

void ProcessFamily::add_members_of_job() {
  constexpr std::size_t max_members = 1024;
  struct ProcessList {
    DWORD assigned = 0;
    DWORD listed = 0;
    std::array<ULONG_PTR, max_members> pids{};
  } list;
  static_assert(offsetof(ProcessList, pids) ==
                offsetof(JOBOBJECT_BASIC_PROCESS_ID_LIST, ProcessIdList));
  if (job_)
    QueryInformationJobObject(job_.get(), JobObjectBasicProcessIdList, &list, sizeof list, nullptr);
  for (const ULONG_PTR pid :
       std::span(list.pids).first(std::min<std::size_t>(list.listed, max_members))) {
    if (!members_.contains(static_cast<DWORD>(pid))) add(static_cast<DWORD>(pid), 0);
  }
}

void ProcessFamily::add_new_descendants() {
  add_members_of_job();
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
