#include "os/posix/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/handle.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

bool is_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) {
    if (text.find('\0') != std::string::npos) {
      throw Error(Code::BadArgument, "a program's arguments cannot hold a NUL character");
    }
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

/// Returns the flags that the spawn needs.
int arrange_descriptors(posix_spawn_file_actions_t* actions, const SpawnRequest& request) {
  int first_unwanted = STDERR_FILENO + 1;
  if (request.third_descriptor >= 0) {
    posix_spawn_file_actions_adddup2(actions, request.third_descriptor, first_unwanted++);
  }
  if (!request.log_path.empty()) {
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, request.log_path.c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(actions, STDOUT_FILENO, STDERR_FILENO);
  }
  posix_spawn_file_actions_addchdir_np(actions, request.folder.c_str());
  return close_descriptors_from(actions, first_unwanted);
}

}  // namespace

std::optional<std::string> find_program(const std::string& program, const Environment& environment,
                                        const std::string& folder) {
  if (program.find('/') != std::string::npos) {
    const std::string path =
        program.starts_with('/') ? program : formatted("{}/{}", folder, program);
    return is_file(path) ? std::optional(path) : std::nullopt;
  }
  std::string search_path = variable(environment, "PATH");
  if (search_path.empty()) search_path = "/usr/local/bin:/usr/bin:/bin";
  for (const std::string_view entry : split(search_path, ':')) {
    std::string path = formatted("{}/{}", entry, program);
    if (entry.starts_with('/') && is_file(path) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

Spawned::Spawned(const SpawnRequest& request) {
  const std::string& program = request.command.front();
  const std::optional<std::string> path =
      find_program(program, request.environment, request.folder);
  if (!path) {
    throw Error(Code::NotFound,
                formatted("there is no program {}", quote(elide_middle(program, 200))),
                program.find(' ') == std::string::npos
                    ? "give its full path, or install it"
                    : "give the program and each of its arguments separately");
  }
  std::vector<std::string> arguments = request.command;
  std::vector<std::string> variables;
  variables.reserve(request.environment.size());
  for (const auto& [name, value] : request.environment) {
    variables.push_back(formatted("{}={}", name, value));
  }

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> own_actions(&actions);
  const int descriptor_flags = arrange_descriptors(&actions, request);

  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  const Handle<posix_spawnattr_t, posix_spawnattr_destroy> own_attributes(&attributes);
  sigset_t signals{};
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  const int own_session = request.log_path.empty() ? 0 : POSIX_SPAWN_SETSID;
  posix_spawnattr_setflags(
      &attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | own_session |
                                      descriptor_flags));

  const int error_number =
      posix_spawn(&pid_, path->c_str(), &actions, &attributes, pointers_to(arguments).data(),
                  pointers_to(variables).data());
  if (error_number != 0) throw system_error("start " + quote(*path), error_number);
  exit_watch_ = watch_exit_of(pid_);
}

Spawned::~Spawned() {
  if (exit_code()) return;
  // Without this thread, a long-running server would keep a zombie for each program that it
  // launched.
  std::thread([pid = pid_] {
    while (waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
    }
  }).detach();
}

std::optional<int> Spawned::exit_code() {
  if (exit_code_) return exit_code_;
  int status = 0;
  const pid_t reaped = waitpid(pid_, &status, WNOHANG);
  if (reaped > 0) exit_code_ = exit_code_from(status);
  // The call fails if the host program or the system has reaped the child.
  if (reaped < 0)
    exit_code_ = exit_watch_->end().value_or(ProcessEnd{}).exit_code.value_or(unknown_exit_code);
  return exit_code_;
}

}  // namespace deskhand
