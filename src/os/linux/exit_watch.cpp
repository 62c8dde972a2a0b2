// Learns how a process ends. Its status is in /proc until its parent reaps it, and in a pidfd after
// that. A pidfd keeps the status from Linux 6.15 on, so older kernels may not tell.
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <map>

#include "base/format.hpp"
#include "os/linux/proc.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

/// The number of this system call is the same on x64 and ARM64. Older headers lack it.
constexpr long pidfd_open_call = 434;

/// The first version of `pidfd_info` in linux/pidfd.h, which older headers lack.
struct PidfdInfo {
  std::uint64_t mask = 0;
  std::uint64_t cgroup = 0;
  std::array<std::uint32_t, 11> ids{};
  std::int32_t wait_status = 0;
};

std::optional<int> reaped_status(const Descriptor& pidfd) {
  constexpr std::uint64_t exit_info = 1U << 3U;
  PidfdInfo info{.mask = exit_info};
  const bool is_known =
      ioctl(pidfd.get(), _IOWR(0xFF, 11, PidfdInfo), &info) == 0 && (info.mask & exit_info) != 0;
  return is_known ? std::optional(info.wait_status) : std::nullopt;
}

/// glibc has a function for these names only from version 2.32 on.
std::string signal_name(int number) {
  const std::map<int, std::string> names{
      {SIGABRT, "SIGABRT"}, {SIGALRM, "SIGALRM"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
      {SIGHUP, "SIGHUP"},   {SIGILL, "SIGILL"},   {SIGINT, "SIGINT"},   {SIGKILL, "SIGKILL"},
      {SIGPIPE, "SIGPIPE"}, {SIGQUIT, "SIGQUIT"}, {SIGSEGV, "SIGSEGV"}, {SIGSYS, "SIGSYS"},
      {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}, {SIGUSR1, "SIGUSR1"}, {SIGUSR2, "SIGUSR2"},
      {SIGXCPU, "SIGXCPU"}, {SIGXFSZ, "SIGXFSZ"}};
  return names.contains(number) ? names.at(number) : formatted("signal {}", number);
}

ProcessEnd end_from(std::optional<int> wait_status) {
  if (!wait_status) return {};
  ProcessEnd end{.exit_code = exit_code_from(*wait_status)};
  if (WIFSIGNALED(*wait_status)) end.crash = signal_name(WTERMSIG(*wait_status));
  return end;
}

class PidfdWatch : public ExitWatch {
 public:
  explicit PidfdWatch(std::int64_t pid)
      : pidfd_(static_cast<int>(syscall(pidfd_open_call, pid, 0))), first_(process_state(pid)) {}

  std::optional<ProcessEnd> end() override {
    if (end_) return end_;
    const std::optional<ProcessState> now =
        first_ ? process_state(first_->info.id.pid) : std::nullopt;
    if (!now || now->info.id != first_->info.id) {
      end_ = end_from(reaped_status(pidfd_));
    } else if (now->has_ended ||
               (now->wait_status && (!first_->wait_status || *now->wait_status != 0))) {
      // A main thread that was gone from the start has only left the work to other threads.
      end_ = end_from(now->wait_status);
    }
    return end_;
  }

 private:
  Descriptor pidfd_;
  std::optional<ProcessState> first_;
  std::optional<ProcessEnd> end_;
};

}  // namespace

std::unique_ptr<ExitWatch> watch_exit_of(std::int64_t pid) {
  return std::make_unique<PidfdWatch>(pid);
}

}  // namespace deskhand
