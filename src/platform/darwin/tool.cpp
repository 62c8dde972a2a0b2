#include "platform/darwin/tool.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "base/format.hpp"
#include "os/files.hpp"
#include "os/posix/spawn.hpp"

namespace deskhand::mac {
namespace {

/// Ends the program and removes its file, however the run ends.
struct ToolRun {
  explicit ToolRun(const SpawnRequest& request) : program(request), path(request.command.back()) {}
  ToolRun(const ToolRun&) = delete;
  ToolRun& operator=(const ToolRun&) = delete;
  ~ToolRun() {
    if (!program.exit_code()) kill(static_cast<pid_t>(program.pid()), SIGKILL);
    unlink(path.c_str());
  }

  Spawned program;
  std::string path;
};

}  // namespace

std::string file_from_tool(const Context& context, std::vector<std::string> command,
                           Deadline deadline) {
  constexpr std::size_t max_bytes = std::size_t{512} << 20U;
  static std::atomic<unsigned> runs = 0;
  command.push_back(formatted("{}/{}-{}", state_folder(context, "tools"), getpid(), runs++));
  ToolRun run({.command = command, .environment = context.environment, .log_path = "/dev/null"});
  while (!run.program.exit_code()) {
    deadline.check();
    deadline.sleep(Duration{2});
  }
  return read_file(run.path, max_bytes).value_or("");
}

}  // namespace deskhand::mac
