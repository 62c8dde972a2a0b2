#include "platform/linux/display/clipboard_keeper.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/console.hpp"
#include "os/linux/proc.hpp"
#include "os/posix/posix.hpp"

namespace deskhand {
namespace {

/// The next argument names the kind of the keeper, and descriptor 3 holds the offer.
constexpr const char* keeper_flag = "--keep-clipboard";
constexpr const char* keeper_name = "deskhand";

std::atomic<int> keeping_threads{0};

/// Writes each type and each content as its length, a colon and its bytes.
std::string packed(const Offer& offer) {
  std::string bytes;
  for (const auto& [type, content] : offer)
    bytes.append(formatted("{}:{}{}:", type.size(), type, content.size())).append(content);
  return bytes;
}

Offer unpacked(std::string_view bytes) {
  const auto next = [&] {
    const std::size_t colon = bytes.find(':');
    const auto size = static_cast<std::size_t>(parse_integer(bytes.substr(0, colon)).value_or(0));
    const std::string_view field = bytes.substr(colon + 1, size);
    bytes.remove_prefix(colon + 1 + field.size());
    return std::string(field);
  };
  Offer offer;
  while (bytes.find(':') != std::string_view::npos) {
    std::string& content = offer[next()];
    content = next();
  }
  return offer;
}

bool try_to_serve(const KeeperKind& kind, const Context& context, const Offer& offer) {
  // A program may close its pipe before it has read all the content.
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);
  try {
    kind.serve(context, offer);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

KeeperStart::KeeperStart(const KeeperKind& kind, const Context& context, const Offer& offer) {
  if (context.is_embedded) {
    std::thread([kind, environment = context.environment, offer] {
      ++keeping_threads;
      try_to_serve(kind, {.environment = environment}, offer);
      --keeping_threads;
    }).detach();
    return;
  }
  const Descriptor content(memfd_create("clipboard", MFD_CLOEXEC));
  if (!content || !write_all(content.get(), packed(offer)) ||
      lseek(content.get(), 0, SEEK_SET) != 0)
    throw system_error("hand the content over", errno);
  process_.emplace(SpawnRequest{.command = {"/proc/self/exe", keeper_flag, kind.name},
                                .environment = context.environment,
                                .log_path = "/dev/null",
                                .third_descriptor = content.get()});
}

void KeeperStart::pause(Deadline deadline) {
  if (process_ && process_->exit_code().value_or(0) != 0)
    throw Error(Code::Failed, "the process that was to keep the clipboard has ended",
                "run `doctor`");
  deadline.check();
  deadline.sleep(Duration{2});
}

bool is_keeper(std::int64_t pid) {
  const std::optional<ProcessInfo> process = process_info(pid);
  return (process && process->command == keeper_name) || (pid == getpid() && keeping_threads > 0);
}

std::optional<int> run_keeper(const std::vector<std::string>& arguments, const KeeperKind& kind) {
  if (arguments != std::vector<std::string>{keeper_flag, kind.name}) return std::nullopt;
  // The process was started as /proc/self/exe, so its name would otherwise be "exe".
  prctl(PR_SET_NAME, keeper_name);
  constexpr int content_descriptor = 3;
  std::string content;
  for (const Descriptor file(content_descriptor); read_some(file.get(), content) > 0;) {
  }
  return try_to_serve(kind, process_context(), unpacked(content)) ? 0 : 1;
}

}  // namespace deskhand
