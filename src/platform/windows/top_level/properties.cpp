#include "platform/windows/top_level/properties.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "os/windows/processes.hpp"

// After windows.h.
#include <dwmapi.h>

namespace deskhand::win {
namespace {

/// This is the window class of a Store app's content, and of the shell's flyouts.
constexpr const wchar_t* content_class = L"Windows.UI.Core.CoreWindow";
constexpr const wchar_t* frame_class = L"ApplicationFrameWindow";

bool has_minimized_frame(const std::wstring& title) {
  return std::ranges::any_of(children_of(nullptr), [&](HWND other) {
    return IsIconic(other) != FALSE && class_of(other) == narrow(frame_class) &&
           title_of(other) == narrow(title);
  });
}

}  // namespace

std::string title_of(HWND window) {
  // Unlike GetWindowText, this sends no message even to a window of our own process.
  std::array<wchar_t, 1024> text{};
  return narrow({text.data(), static_cast<std::size_t>(InternalGetWindowText(
                                  window, text.data(), static_cast<int>(text.size())))});
}

bool is_shown(HWND window) {
  if (IsWindowVisible(window) == FALSE) return false;
  DWORD cloaked = 0;
  return FAILED(DwmGetWindowAttribute(window, DWMWA_CLOAKED, &cloaked, sizeof cloaked)) ||
         cloaked == 0;
}

Rect frame_of(HWND window) {
  RECT frame{};
  if (FAILED(DwmGetWindowAttribute(window, DWMWA_EXTENDED_FRAME_BOUNDS, &frame, sizeof frame)))
    GetWindowRect(window, &frame);
  return rect_of(frame);
}

DWORD program_pid_of(HWND window) {
  if (class_of(window) != narrow(frame_class)) return process_of(window);
  HWND content = FindWindowExW(window, nullptr, content_class, nullptr);
  const bool is_minimized = IsIconic(window) != FALSE;
  // While the app is minimized, and for a moment after it starts or is restored, its content is a
  // separate top-level window with the same title.
  const std::wstring title = wide(title_of(window));
  if (content == nullptr && !title.empty() && (is_minimized || !has_minimized_frame(title)))
    content = FindWindowExW(nullptr, nullptr, content_class, title.c_str());
  if (content != nullptr) return process_of(content);
  return is_minimized ? process_of(window) : 0;
}

std::optional<Surface> shell_part_of(HWND window) {
  const std::string name = class_of(window);
  if (name == "Shell_TrayWnd" || name == "Shell_SecondaryTrayWnd") return Surface::Taskbar;
  if (name == "NotifyIconOverflowWindow" || name == "TopLevelWindowForOverflowXamlIsland")
    return Surface::Tray;
  if (name == "ControlCenterWindow") return Surface::QuickSettings;
  // The desktop has several windows. Only the window that holds the icons counts.
  if ((name == "Progman" || name == "WorkerW") &&
      FindWindowExW(window, nullptr, L"SHELLDLL_DefView", nullptr) != nullptr)
    return Surface::Desktop;
  if (name != narrow(content_class)) return std::nullopt;
  // The flyouts are recognised by their host process, because their titles are in the user's
  // language.
  const std::string program =
      lower_case(process_info(process_of(window)).value_or(ProcessInfo{}).name);
  if (program == "shellexperiencehost.exe") return Surface::Notifications;
  for (const std::string_view host :
       {"startmenuexperiencehost.exe", "searchhost.exe", "searchapp.exe", "searchui.exe"}) {
    if (program == host) return Surface::StartMenu;
  }
  return std::nullopt;
}

std::vector<HWND> top_level_windows() {
  constexpr int max_of_a_class = 200;
  const std::vector<HWND> ordinary = children_of(nullptr);
  std::vector<HWND> windows;
  // These windows lie in z-order bands above all ordinary windows, and can be found only by their
  // class.
  for (const wchar_t* name : {content_class, L"ControlCenterWindow", L"Shell_TrayWnd"}) {
    HWND window = nullptr;
    for (int count = 0; count < max_of_a_class; ++count) {
      window = FindWindowExW(nullptr, window, name, nullptr);
      if (window == nullptr) break;
      const bool is_known = std::ranges::find(ordinary, window) != ordinary.end() ||
                            std::ranges::find(windows, window) != windows.end();
      if (!is_known && is_shown(window) && shell_part_of(window)) windows.push_back(window);
    }
  }
  windows.insert(windows.end(), ordinary.begin(), ordinary.end());
  return windows;
}

}  // namespace deskhand::win
