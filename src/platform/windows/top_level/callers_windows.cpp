#include "platform/windows/top_level/callers_windows.hpp"

#include <algorithm>

#include "os/windows/processes.hpp"
#include "os/windows/pseudo_console.hpp"

namespace deskhand::win {
namespace {

bool is_windows_terminal(HWND window) {
  return class_of(window) == "CASCADIA_HOSTING_WINDOW_CLASS";
}

}  // namespace

CallersWindows::CallersWindows(const Context& context)
    : ancestors_(ancestry_of(context.caller_pid)), console_(window_of(context.caller_window)) {
  // Explorer and its ancestors are removed: Explorer starts nearly every program, and is never the
  // caller's terminal.
  ancestors_.erase(std::ranges::find(ancestors_, process_of(GetShellWindow())), ancestors_.end());
}

bool CallersWindows::includes(const Window& window) const {
  HWND root = top_owner(window_of(window));
  const std::vector<HWND> terminals = terminal_windows();
  if (std::ranges::find(terminals, root) != terminals.end()) return true;
  if (!is_ancestor(window.process.pid)) return false;
  // One process shows all the windows of Windows Terminal. Its other windows are free only if the
  // caller's own window is known.
  return !is_windows_terminal(root) || std::ranges::none_of(terminals, [&](HWND own) {
    return is_windows_terminal(own) && process_of(own) == process_of(root);
  });
}

bool CallersWindows::is_ancestor(std::int64_t pid) const {
  return std::ranges::find(ancestors_, pid) != ancestors_.end();
}

std::vector<HWND> CallersWindows::terminal_windows() const {
  // The windows are looked up each time, because a person can drag a tab into another window.
  std::vector<HWND> windows;
  if (console_ != nullptr) windows.push_back(top_owner(console_));
  // An MCP client usually starts its server without a console, so the ancestors' consoles count
  // too.
  for (const PseudoConsole& console : pseudo_consoles()) {
    if (is_ancestor(console.pid)) windows.push_back(top_owner(console.terminal));
  }
  return windows;
}

}  // namespace deskhand::win
