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

/// A descendant is found only while its parent is a known member. It stays a member after the
/// parent has ended.
class ProcessFamily {
 public:
  /// The caller must hold a handle of the process.
  explicit ProcessFamily(DWORD root) { add(root, 0); }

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
  void add_new_descendants();

  std::map<DWORD, Member> members_;
};

}  // namespace deskhand::win
