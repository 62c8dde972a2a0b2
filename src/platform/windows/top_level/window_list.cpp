#include "platform/windows/top_level/window_list.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "os/windows/job.hpp"
#include "os/windows/processes.hpp"
#include "platform/windows/accessibility/java/liveness.hpp"
#include "platform/windows/accessibility/win32/messages.hpp"
#include "platform/windows/delivery.hpp"
#include "platform/windows/top_level/properties.hpp"
#include "platform/windows/top_level/virtual_desktops.hpp"

namespace deskhand::win {
namespace {

/// Returns the owner only if it is visible and has a size. Delphi and WinForms programs give their
/// main windows a hidden or empty owner.
HWND shown_owner(HWND window, const std::set<HWND>& elsewhere) {
  HWND owner = GetWindow(window, GW_OWNER);
  return owner != nullptr && (is_shown(owner) || elsewhere.contains(owner)) &&
                 !frame_of(owner).empty()
             ? owner
             : nullptr;
}

/// Returns nothing for what a person would not call a window, such as a tooltip or a shadow.
/// `elsewhere` holds the windows of other virtual desktops.
std::optional<WindowKind> kind_of(HWND window, const std::set<HWND>& elsewhere) {
  if ((!is_shown(window) && !elsewhere.contains(window)) || frame_of(window).empty())
    return std::nullopt;
  const std::string name = class_of(window);
  if (name == "#32768" || shell_part_of(window)) return WindowKind::Popup;
  // A "Ghost" is the copy of a frozen window that Windows shows from another process.
  for (const std::string_view other :
       {"Progman", "WorkerW", "tooltips_class32", "SysShadow", "ComboLBox", "Ghost"}) {
    if (name == other) return std::nullopt;
  }
  HWND owner = shown_owner(window, elsewhere);
  if (owner != nullptr && IsWindowEnabled(owner) == FALSE && IsWindowEnabled(window) != FALSE)
    return WindowKind::Dialog;
  const bool is_tool = has_style(window, WS_EX_TOOLWINDOW, GWL_EXSTYLE) &&
                       !has_style(window, WS_EX_APPWINDOW, GWL_EXSTYLE);
  // A WPF popup has no owner if it opens while its window is not in front.
  const bool has_opener = owner != nullptr || (is_tool && name.starts_with("HwndWrapper") &&
                                               has_style(window, WS_EX_NOACTIVATE, GWL_EXSTYLE));
  if (has_opener && !has_style(window, WS_CAPTION) && (is_tool || title_of(window).empty())) {
    // Shadows and glows around a window are recognised because they let clicks through.
    return has_style(window, WS_EX_TRANSPARENT, GWL_EXSTYLE) ? std::nullopt
                                                             : std::optional(WindowKind::Popup);
  }
  if (is_tool) return std::nullopt;
  // Some programs use a dialog as their main window. Such a window can be minimized, and a message
  // box cannot.
  const bool is_question = name == "#32770" && !has_style(window, WS_MINIMIZEBOX);
  return owner != nullptr || is_question ? WindowKind::Dialog : WindowKind::Main;
}

Window describe_window(HWND handle, WindowKind kind, const ProcessInfo& process,
                       const std::set<HWND>& elsewhere) {
  HWND owner = shown_owner(handle, elsewhere);
  Window window{.native_id = {key_of(handle), {}},
                .window_handle = id_of(handle),
                .owner_handle = id_of(owner),
                .title = title_of(handle),
                .process_name = process.name,
                .process = process.id,
                .started_at = process.started_at,
                .kind = kind,
                .rect = frame_of(handle)};
  window.shell_part = shell_part_of(handle);
  // Windows 11 draws the tray in another window, but keeps this window at the tray's position.
  if (HWND tray = window.shell_part == Surface::Taskbar
                      ? FindWindowExW(handle, nullptr, L"TrayNotifyWnd", nullptr)
                      : nullptr)
    window.tray = frame_of(tray);
  if (IsZoomed(handle) != FALSE) window.state = WindowState::Maximized;
  if (IsIconic(handle) != FALSE) window.state = WindowState::Minimized;
  window.on_other_workspace = elsewhere.contains(handle);
  window.focused = GetForegroundWindow() == handle;
  window.modal = kind == WindowKind::Dialog && owner != nullptr && IsWindowEnabled(owner) == FALSE;
  window.behind_modal = IsWindowEnabled(handle) == FALSE;
  return window;
}

/// All threads are probed at the same time, so that several frozen programs cost no more time than
/// one.
void mark_unresponsive(std::vector<Window>& windows, Duration patience, Deadline deadline) {
  struct Probe {
    Probe(HWND window, Duration time)
        : job([window, time, answer = answered](Heartbeat&) {
            *answer = is_responding(window, time);
          }) {}
    std::shared_ptr<bool> answered = std::make_shared<bool>();
    Job job;
  };
  std::map<DWORD, Probe> by_thread;
  std::vector<Probe*> probes;
  for (const Window& window : windows) {
    HWND handle = window_of(window);
    probes.push_back(
        &by_thread.try_emplace(GetWindowThreadProcessId(handle, nullptr), handle, patience)
             .first->second);
  }
  for (std::size_t index = 0; index < windows.size(); ++index) {
    windows[index].unresponsive = !probes[index]->job.wait(deadline) || !*probes[index]->answered;
  }
}

class DesktopWindows : public Windows {
 public:
  std::vector<Window> list(const WindowQuery& query, Deadline deadline) override {
    const std::set<HWND> elsewhere = windows_on_other_desktops(
        top_level_windows(), std::min(unresponsive_after, deadline.remaining() / 2));
    std::vector<Window> windows = enumerate(query, elsewhere);
    mark_unresponsive(windows, query.patience, deadline);
    // The windows are enumerated again, because a program that answered late may have opened or
    // closed a window in the meantime.
    std::vector<Window> now = enumerate(query, elsewhere);
    for (Window& window : now) {
      const auto earlier = std::ranges::find(windows, window.window_handle, &Window::window_handle);
      window.unresponsive = earlier != windows.end() && earlier->unresponsive;
    }
    return now;
  }

  void activate(const Window& window, Deadline /*deadline*/) override {
    require_access(window);
    HWND handle = window_of(window);
    if (IsIconic(handle) != FALSE) ShowWindowAsync(handle, SW_RESTORE);
    SetWindowPos(handle, nullptr, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_ASYNCWINDOWPOS);
    if (SetForegroundWindow(handle) != FALSE) return;
    // Windows lets the process that sent the last input take the foreground, so an empty mouse
    // event is sent. It does not move the pointer.
    INPUT nothing{};
    nothing.type = INPUT_MOUSE;
    SendInput(1, &nothing, sizeof nothing);
    SetForegroundWindow(handle);
  }

  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override {
    require_access(window);
    // The entries are in the order of `WindowCommand`.
    constexpr std::array show_commands{SW_MINIMIZE, SW_MAXIMIZE, SW_RESTORE};
    if (command == WindowCommand::Close) {
      before_sending([&] { require_java_to_respond(window, deadline); });
      // This is the message that the window's close button sends.
      before_sending([&] { Control{window_of(window), deadline}.post(WM_SYSCOMMAND, SC_CLOSE); });
    } else {
      ShowWindowAsync(window_of(window), show_commands.at(static_cast<std::size_t>(command)));
    }
    return SentBy::Request;
  }

  void place(const Window& window, const Rect& rect, Deadline deadline) override {
    require_access(window);
    HWND handle = window_of(window);
    const Rect whole = Control{handle, deadline}.bounds();
    const Rect seen = frame_of(handle);
    const UINT keeps = (rect.same_size(seen) ? SWP_NOSIZE : 0U) | SWP_NOZORDER | SWP_NOOWNERZORDER |
                       SWP_NOACTIVATE;
    SetWindowPos(handle, nullptr, rect.x + whole.x - seen.x, rect.y + whole.y - seen.y,
                 rect.width + whole.width - seen.width, rect.height + whole.height - seen.height,
                 keeps | SWP_ASYNCWINDOWPOS);
  }

  bool has_keyboard(const Window& window, Deadline /*deadline*/) override {
    HWND front = GetForegroundWindow();
    // Windows 11 sends the Start menu's keyboard input to its search window.
    if (window.shell_part == Surface::StartMenu) return shell_part_of(front) == Surface::StartMenu;
    // A menu receives the keyboard input while its program's main window stays in the foreground.
    return window.kind == WindowKind::Popup
               ? process_of(front) == process_of(window_of(window))
               : front == window_of(window) && IsIconic(front) == FALSE;
  }

 private:
  static std::vector<Window> enumerate(const WindowQuery& query, const std::set<HWND>& elsewhere) {
    std::vector<Window> windows;
    std::map<DWORD, std::optional<ProcessInfo>> processes;
    for (HWND handle : top_level_windows()) {
      const std::optional<WindowKind> kind = kind_of(handle, elsewhere);
      if (!kind || (!query.process && !query.with_shell && shell_part_of(handle))) continue;
      const DWORD pid = program_pid_of(handle);
      // A broker shows a Store app's file dialog from another process.
      HWND root = top_owner(handle);
      if (query.process && pid != query.process->pid && program_pid_of(root) != query.process->pid)
        continue;
      if (!processes.contains(pid)) processes[pid] = process_info(pid);
      if (const auto& process = processes[pid])
        windows.push_back(describe_window(handle, *kind, *process, elsewhere));
    }
    return windows;
  }
};

}  // namespace

std::unique_ptr<Windows> make_windows() { return std::make_unique<DesktopWindows>(); }

std::vector<HWND> windows_of_same_process(HWND window) {
  std::vector<HWND> windows = children_of(nullptr);
  std::erase_if(windows, [pid = process_of(window)](HWND other) {
    return process_of(other) != pid || !kind_of(other, {});
  });
  return windows;
}

bool is_responding(HWND window, Duration patience) {
  SetLastError(0);
  // A timeout of zero would mean no limit.
  const auto timeout = static_cast<UINT>(std::max(patience, Duration{1}).count());
  if (SendMessageTimeoutW(window, WM_NULL, 0, 0, SMTO_ABORTIFHUNG, timeout, nullptr) != 0)
    return true;
  return GetLastError() == ERROR_ACCESS_DENIED || IsWindow(window) == FALSE;
}

}  // namespace deskhand::win
