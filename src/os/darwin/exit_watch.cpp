// Learns from a kernel queue how a process ends.

#include <sys/event.h>
#include <sys/wait.h>

#include <csignal>

#include "base/format.hpp"
#include "os/darwin/processes.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

ProcessEnd end_with_status(int wait_status) {
  ProcessEnd end{.exit_code = exit_code_from(wait_status)};
  if (WIFEXITED(wait_status)) return end;
  end.crash = "SIG";
  for (const char* letter = sys_signame[WTERMSIG(wait_status) % NSIG]; *letter != '\0'; ++letter)
    end.crash += static_cast<char>(*letter >= 'a' ? *letter - 'a' + 'A' : *letter);
  return end;
}

class QueueWatch : public ExitWatch {
 public:
  // The system tells the status only of a process that this process could signal.
  explicit QueueWatch(std::int64_t pid)
      : pid_(pid),
        has_status_(watch(NOTE_EXIT | NOTE_EXITSTATUS)),
        is_watching_(has_status_ || watch(NOTE_EXIT)) {}

  std::optional<ProcessEnd> end() override {
    struct kevent event{};
    const timespec no_wait{};
    if (end_) return end_;
    if (!is_watching_ && !mac::process_record(pid_)) end_.emplace();
    if (is_watching_ && kevent(queue_.get(), nullptr, 0, &event, 1, &no_wait) == 1)
      end_ = has_status_ ? end_with_status(static_cast<int>(event.data)) : ProcessEnd{};
    return end_;
  }

 private:
  bool watch(std::uint32_t notes) const {
    const struct kevent change{.ident = static_cast<std::uintptr_t>(pid_),
                               .filter = EVFILT_PROC,
                               .flags = EV_ADD,
                               .fflags = notes};
    return kevent(queue_.get(), &change, 1, nullptr, 0, nullptr) == 0;
  }

  std::int64_t pid_;
  Descriptor queue_{kqueue()};
  bool has_status_;
  bool is_watching_;
  std::optional<ProcessEnd> end_;
};

}  // namespace

std::unique_ptr<ExitWatch> watch_exit_of(std::int64_t pid) {
  return std::make_unique<QueueWatch>(pid);
}

}  // namespace deskhand
