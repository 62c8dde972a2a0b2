// Decides which of the desktop's windows and processes the policy lets the caller use.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/policy.hpp"
#include "model/screen.hpp"
#include "platform/platform.hpp"

namespace deskhand {

/// The state that the guard's wrappers share. It caches which processes and window handles are
/// allowed.
class Scope {
 public:
  Scope(Platform& unguarded, const Context& caller)
      : platform(unguarded), context(caller), policy(policy_of(caller.environment)) {}

  /// Lists only the allowed windows.
  std::vector<Window> list(const WindowQuery& query, Deadline deadline);

  /// Returns whether the window belongs to an allowed program.
  bool has(const StackedWindow& stacked, Deadline deadline);
  /// Returns whether the process has windows, and all of them are allowed.
  bool has_process(std::int64_t pid, Deadline deadline);
  /// Returns whether keys would go to an allowed program now.
  bool has_keyboard(Deadline deadline);

  /// Throws `policy_denied` unless the window is allowed.
  void require(const Window& window, Deadline deadline);
  /// Like `require`, but also throws in read-only mode.
  void require_changeable(const Window& window, Deadline deadline);

  Platform& platform;
  const Context context;
  const Policy policy;

 private:
  bool has(const Window& window) const;
  /// Lists the allowed windows, and updates the two caches from the listing.
  std::vector<Window> refresh(Deadline deadline);

  /// The handles of the allowed windows.
  std::set<std::uint64_t> window_handles_;
  /// For each pid that was seen, whether the process is allowed.
  std::map<std::int64_t, bool> processes_;
  /// The allowed window that last had the keyboard. `has_keyboard` tries this window first.
  std::optional<Window> receiver_;
};

}  // namespace deskhand
