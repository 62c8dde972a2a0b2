#include "os/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <span>

#include "os/handle.hpp"
#include "os/posix/posix.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

std::atomic<bool> interrupted{false};

void note_interrupt(int /*signal*/) { interrupted = true; }

}  // namespace

std::vector<std::string> process_arguments(int count, char** values) {
  const std::span all(values, static_cast<std::size_t>(count));
  return all.empty() ? std::vector<std::string>(1)
                     : std::vector<std::string>(all.begin(), all.end());
}

std::string environment_key(const std::string& name) { return name; }

Context process_context() {
  Context context;
  for (char** entry = environment_entries(); *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos) {
      context.environment.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  const Handle<char, std::free> folder(getcwd(nullptr, 0));
  context.folder = folder ? folder.get() : "/";
  context.caller_pid = getpid();
  return context;
}

bool write_to(Stream stream, std::string_view text) {
  return write_all(stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO, text);
}

std::string read_input(const std::atomic<bool>& stop) {
  constexpr int wake_every_ms = 250;
  std::string bytes;
  while (!stop) {
    pollfd readable{STDIN_FILENO, POLLIN, 0};
    if (poll(&readable, 1, wake_every_ms) <= 0) continue;
    if (read_some(STDIN_FILENO, bytes) >= 0 || errno != EAGAIN) break;
  }
  return bytes;
}

void end_process(int exit_code) { std::exit(exit_code); }

const std::atomic<bool>& catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  // A second signal ends the process at once.
  // NOLINTNEXTLINE(readability-redundant-casting): the flag is unsigned on Linux.
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  // If the parent process ignored this signal, the system would discard our children's exit codes.
  std::signal(SIGCHLD, SIG_DFL);
  return interrupted;
}

}  // namespace deskhand
