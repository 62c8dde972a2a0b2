#include "os/posix/spawn.hpp"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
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

  const int error_number = start_process(pid_, path->c_str(), pointers_to(arguments).data(),
                                         pointers_to(variables).data(), request);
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
