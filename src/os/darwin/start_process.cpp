// Starts a program with posix_spawn.
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "os/handle.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

/// With `POSIX_SPAWN_CLOEXEC_DEFAULT`, the program keeps only the descriptors that `actions` name.
void arrange_descriptors(posix_spawn_file_actions_t* actions, const SpawnRequest& request) {
  if (request.third_descriptor >= 0)
    posix_spawn_file_actions_adddup2(actions, request.third_descriptor, STDERR_FILENO + 1);
  if (!request.log_path.empty()) {
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, request.log_path.c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(actions, STDOUT_FILENO, STDERR_FILENO);
  }
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) >= 0) posix_spawn_file_actions_addinherit_np(actions, stream);
  }
}

}  // namespace

int start_process(pid_t& pid, const char* path, char* const* arguments, char* const* variables,
                  const SpawnRequest& request) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> own_actions(&actions);
  arrange_descriptors(&actions, request);
  posix_spawn_file_actions_addchdir_np(&actions, request.folder.c_str());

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
                                      POSIX_SPAWN_CLOEXEC_DEFAULT));

  return posix_spawn(&pid, path, &actions, &attributes, arguments, variables);
}

}  // namespace deskhand
