// Starts a program with vfork. The posix_spawn of glibc 2.28 can neither change the child's folder
// nor close its other descriptors.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <vector>

#include "base/text.hpp"
#include "os/files.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

constexpr int exec_failed = 127;

/// Gives an open descriptor the number `place`, and keeps it open in the new program.
bool move_descriptor(int number, int place) {
  if (number == place) return fcntl(place, F_SETFD, 0) == 0;
  return number >= 0 && dup2(number, place) == place;
}

/// Runs in the child, which shares the parent's memory and may make only system calls. Returns
/// false, with `errno` set, on failure.
bool prepare_child(const SpawnRequest& request, const std::vector<int>& inherited) {
  for (const int number : inherited) fcntl(number, F_SETFD, FD_CLOEXEC);
  if (request.third_descriptor >= 0 &&
      !move_descriptor(request.third_descriptor, STDERR_FILENO + 1))
    return false;
  if (!request.log_path.empty()) {
    constexpr int append = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
    if (setsid() < 0 || !move_descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) ||
        !move_descriptor(open(request.log_path.c_str(), append, S_IRUSR | S_IWUSR),
                         STDOUT_FILENO) ||
        !move_descriptor(STDOUT_FILENO, STDERR_FILENO))
      return false;
  }
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none{};
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  return chdir(request.folder.c_str()) == 0;
}

std::vector<int> descriptors_beyond_the_streams() {
  std::vector<int> numbers;
  for (const std::string& name : file_names("/proc/self/fd")) {
    const auto number = static_cast<int>(parse_integer(name).value_or(0));
    if (number > STDERR_FILENO) numbers.push_back(number);
  }
  return numbers;
}

/// This function is never inlined, because the child overwrites the stack frame that calls vfork.
[[gnu::noinline]] pid_t fork_and_exec(const char* path, char* const* arguments,
                                      char* const* variables, const SpawnRequest& request,
                                      const std::vector<int>& inherited,
                                      volatile int& error_number) {
  // NOLINTBEGIN(clang-analyzer-*vfork,clang-analyzer-unix.Vfork,bugprone-unsafe-functions): the
  // child makes only system calls.
  const pid_t pid = vfork();
  if (pid != 0) return pid;
  if (prepare_child(request, inherited)) execve(path, arguments, variables);
  error_number = errno;
  _exit(exec_failed);
  // NOLINTEND(clang-analyzer-*vfork,clang-analyzer-unix.Vfork,bugprone-unsafe-functions)
}

}  // namespace

int start_process(pid_t& pid, const char* path, char* const* arguments, char* const* variables,
                  const SpawnRequest& request) {
  const std::vector<int> inherited = descriptors_beyond_the_streams();
  // A signal handler must not run in the child, because it would change the parent's memory.
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  volatile int error_number = 0;
  pid = fork_and_exec(path, arguments, variables, request, inherited, error_number);
  if (pid < 0) error_number = errno;
  if (pid > 0 && error_number != 0) waitpid(pid, nullptr, 0);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return error_number;
}

}  // namespace deskhand
