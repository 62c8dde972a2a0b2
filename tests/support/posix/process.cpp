#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <dlfcn.h>
#include <csignal>

#include "base/format.hpp"
#include "os/posix/system.hpp"
#include "os/process.hpp"

namespace deskhand::test {
namespace {

std::vector<char*> pointers(Words& words) {
  std::vector<char*> result;
  for (std::string& word : words) result.push_back(word.data());
  result.push_back(nullptr);
  return result;
}

}  // namespace

std::int64_t start_process(const Words& command, const Environment& environment,
                           const std::string& streams) {
  Words arguments = command;
  Words variables;
  for (const auto& [name, value] : environment)
    variables.push_back(formatted("{}={}", name, value));
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, (streams + ".in").c_str(), O_RDONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, 1, (streams + ".out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams + ".err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, command.front().c_str(), &actions, nullptr,
                                 pointers(arguments).data(), pointers(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
  return pid;
}

int await_process(std::int64_t pid) {
  int status = 0;
  waitpid(static_cast<pid_t>(pid), &status, 0);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void kill_process(std::int64_t pid) {
  ASSERT_GT(pid, 1);
  const std::unique_ptr<ExitWatch> watch = watch_exit_of(pid);
  kill(static_cast<pid_t>(pid), SIGKILL);
  ASSERT_TRUE(eventually([&] { return !watch || watch->end(); }));
}

void* symbol_in(const std::string& library, const char* name) {
  void* loaded = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* symbol = loaded == nullptr ? nullptr : dlsym(loaded, name);
  if (symbol == nullptr) throw std::runtime_error(dlerror());
  return symbol;
}

std::string rust_system() {
#ifdef __APPLE__
  return "apple-darwin";
#else
  return "unknown-linux-gnu";
#endif
}

}  // namespace deskhand::test
