#include "engine/policy/scope.hpp"

#include <algorithm>

namespace deskhand {

/// The shell can start any program, so its windows are excluded even if its process name is
/// allowed.
bool Scope::has(const Window& window) const {
  return !policy.allowlist || (!window.shell_part && policy.allows(window.process_name));
}

std::vector<Window> Scope::list(const WindowQuery& query, Deadline deadline) {
  std::vector<Window> listed = platform.windows().list(query, deadline);
  std::erase_if(listed, [&](const Window& window) { return !has(window); });
  return listed;
}

std::vector<Window> Scope::refresh(Deadline deadline) {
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
  if (!processes_.contains(pid)) refresh(deadline);
  return pid != 0 && processes_.try_emplace(pid, false).first->second;
}

/// A menu is recognised by its process. The frame of a Windows Store app belongs to another
/// process, so the frame is recognised by its window handle.
bool Scope::has(const StackedWindow& stacked, Deadline deadline) {
  return !policy.allowlist || has_process(stacked.pid, deadline) ||
         window_handles_.contains(stacked.window_handle);
}

bool Scope::has_keyboard(Deadline deadline) {
  const auto is_receiver = [&](const Window& window) {
    return platform.windows().has_keyboard(window, deadline);
  };
  if (!policy.allowlist || (receiver_ && is_receiver(*receiver_))) return true;
  const std::vector<Window> listed = refresh(deadline);
  const auto found = std::ranges::find_if(listed, is_receiver);
  if (found != listed.end()) receiver_ = *found;
  return found != listed.end();
}

void Scope::require(const Window& window, Deadline deadline) {
  // A window that was found under a point, and is not in the window list, has no process name. Such
  // a window is checked by its handle and pid.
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
