// Which of a desktop's windows and layers the policy leaves to the caller.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/policy.hpp"
#include "model/screen.hpp"
#include "platform/platform.hpp"

namespace deskhand {

class Scope {
 public:
  Scope(Platform& unguarded, const Context& caller)
      : platform(unguarded), context(caller), policy(policy_of(caller.environment)) {}

  std::vector<Window> list(const WindowQuery& query, Deadline deadline);

  bool has(const StackedWindow& stacked, Deadline deadline);
  bool has_process(std::int64_t pid, Deadline deadline);
  /// Whether keys would go to an allowed program now.
  bool has_keyboard(Deadline deadline);

  /// These throw `policy_denied`.
  void require(const Window& window, Deadline deadline);
  void require_changeable(const Window& window, Deadline deadline);

  Platform& platform;
  const Context context;
  const Policy policy;

 private:
  bool has(const Window& window) const;
  std::vector<Window> survey(Deadline deadline);

  std::set<std::uint64_t> window_handles_;
  std::map<std::int64_t, bool> processes_;
  std::optional<Window> receiver_;
};

}  // namespace deskhand
