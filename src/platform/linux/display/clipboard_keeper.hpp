// Neither X11 nor Wayland stores the content of the clipboard. The keeper is a process that serves
// the content until another program takes the clipboard.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/context.hpp"
#include "os/posix/spawn.hpp"
#include "platform/linux/display/clipboard_offer.hpp"

namespace deskhand {

/// How one kind of display server keeps a clipboard.
struct KeeperKind {
  const char* name;
  /// Takes the clipboard, and returns when another program has taken it.
  void (*serve)(const Context& context, const Offer& offer);
};

/// Starts a keeper, which outlives this object. A library has no program to start, so there a
/// thread serves the content, and the content is lost when the process ends.
class KeeperStart {
 public:
  KeeperStart(const KeeperKind& kind, const Context& context, const Offer& offer);
  /// Waits a moment for the keeper to take the clipboard. Throws if the keeper has failed.
  void pause(Deadline deadline);

 private:
  std::optional<Spawned> process_;
};

/// Returns whether the process is a keeper, or is this process and has a keeper's thread.
bool is_keeper(std::int64_t pid);

/// Runs the keeper and returns its exit code, if the arguments are those of a keeper.
std::optional<int> run_keeper(const std::vector<std::string>& arguments, const KeeperKind& kind);

}  // namespace deskhand
