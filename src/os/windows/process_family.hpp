// Follows a launched process and its descendants, and learns how a process ends.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "os/process.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

/// Returns null if the process has ended, or if Windows refuses to open it.
std::unique_ptr<ExitWatch> watch_exit_of(const ProcessId& process);

/// A job object lists the descendants, even those whose parent ended before anyone saw it. A
/// descendant that leaves the job is found if its parent is a known member.
class ProcessFamily {
 public:
  /// The process must not have run yet, so that it has no children.
  explicit ProcessFamily(HANDLE root);

  bool includes(const ProcessId& process);
  /// Returns the file name and the arguments of each running member.
  std::vector<CommandWords> running_commands();

 private:
  struct Member {
    /// Windows does not reuse the pid while this handle is open.
    KernelHandle handle;
    std::uint64_t start = 0;
  };

  bool add(DWORD pid, std::uint64_t earliest_start);
  void add_members_of_job();
  void add_new_descendants();

  KernelHandle job_;
  std::map<DWORD, Member> members_;
};

}  // namespace deskhand::win
