#include "engine/policy/scope.hpp"

#include <algorithm>

namespace deskhand {

/// The shell starts anything, so its parts are out even where its program is allowed.
bool Scope::has(const Window& window) const {
  return !policy.allowlist || (!window.shell_part && policy.allows(window.process_name));
}

std::vector<Window> Scope::list(const WindowQuery& query, Deadline deadline) {
  std::vector<Window> listed = platform.windows().list(query, deadline);
  std::erase_if(listed, [&](const Window& window) { return !has(window); });
  return listed;
}

std::vector<Window> Scope::survey(Deadline deadline) {
  std::vector<Window> listed =
      platform.windows().list({.patience = Duration{240}, .with_shell = true}, deadline);
  for (const Window& window : listed) {
    bool& is_allowed = processes_.try_emplace(window.process.pid, true).first->second;
    is_allowed = is_allowed && has(window);
    if (has(window) && window.window_handle != 0) window_handles_.insert(window.window_handle);
  }
  std::erase_if(listed, [&](const Window& window) { return !has(window); });
  return listed;
}

bool Scope::has_process(std::int64_t pid, Deadline deadline) {
  if (!processes_.contains(pid)) survey(deadline);
  return pid != 0 && processes_.try_emplace(pid, false).first->second;
}

/// Menus are known by their process. A Store app's frame is another process's, and known by its id.
bool Scope::has(const StackedWindow& stacked, Deadline deadline) {
  return !policy.allowlist || has_process(stacked.pid, deadline) ||
         window_handles_.contains(stacked.window_handle);
}

bool Scope::has_keyboard(Deadline deadline) {
  const auto has_it = [&](const Window& window) {
    return platform.windows().has_keyboard(window, deadline);
  };
  if (!policy.allowlist || (receiver_ && has_it(*receiver_))) return true;
  const std::vector<Window> listed = survey(deadline);
  const auto found = std::ranges::find_if(listed, has_it);
  if (found != listed.end()) receiver_ = *found;
  return found != listed.end();
}

void Scope::require(const Window& window, Deadline deadline) {
  // One that a point was found on, and that is not listed, has no name.
  if (window.process_name.empty()
          ? has(StackedWindow{window.window_handle, window.process.pid}, deadline)
          : has(window))
    return;
  throw policy.denial("the target is not in an allowed program");
}

void Scope::require_changeable(const Window& window, Deadline deadline) {
  policy.require_writable("this");
  require(window, deadline);
}

}  // namespace deskhand
