#include "platform/windows/window_handle.hpp"

#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/windows/processes.hpp"

// After windows.h.
#include <shellscalingapi.h>

namespace deskhand::win {

std::string key_of(HWND window) { return formatted("h{}", id_of(window)); }

std::string class_of(HWND window) {
  std::array<wchar_t, 257> name{};
  return narrow({name.data(), static_cast<std::size_t>(GetClassNameW(
                                  window, name.data(), static_cast<int>(name.size())))});
}

bool is_winforms(HWND window) { return class_of(window).starts_with("WindowsForms"); }

HWND focus_in_thread_of(HWND control) {
  GUITHREADINFO thread{};
  thread.cbSize = sizeof thread;
  GetGUIThreadInfo(GetWindowThreadProcessId(control, nullptr), &thread);
  return thread.hwndFocus;
}

DWORD process_of(HWND window) {
  DWORD pid = 0;
  GetWindowThreadProcessId(window, &pid);
  return pid;
}

bool has_style(HWND window, DWORD bits, int which) {
  return (static_cast<DWORD>(GetWindowLongW(window, which)) & bits) == bits;
}

HWND top_owner(HWND window) {
  constexpr int max_owners = 32;
  for (int step = 0; step < max_owners && GetWindow(window, GW_OWNER) != nullptr; ++step)
    window = GetWindow(window, GW_OWNER);
  return window;
}

std::vector<HWND> children_of(HWND parent) {
  // A loop over GetWindow may never end while windows change their order.
  struct Search {
    HWND parent;
    std::vector<HWND> found;
  } search{parent, {}};
  EnumChildWindows(
      parent,
      [](HWND window, LPARAM data) -> BOOL {
        Search& state = *as_pointer<Search*>(data);
        if (state.parent == nullptr || GetAncestor(window, GA_PARENT) == state.parent)
          state.found.push_back(window);
        return TRUE;
      },
      as_parameter(&search));
  return std::move(search.found);
}

DWORD button_type(HWND button) {
  return static_cast<DWORD>(GetWindowLongW(button, GWL_STYLE)) & BS_TYPEMASK;
}

UINT dpi_of(HMONITOR monitor) {
  UINT dpi = USER_DEFAULT_SCREEN_DPI;
  UINT unused = 0;
  GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, &dpi, &unused);
  return dpi;
}

void require_access(const Window& window) {
  if (!is_access_denied(window.process.pid)) return;
  throw Error(Code::AccessDenied,
              formatted("{} runs elevated or as another user, and Windows keeps deskhand from it",
                        window.process_name.empty() ? "this program"
                                                    : quote_if_needed(window.process_name)),
              "run deskhand (or its MCP client) as administrator too, or start the program without "
              "elevation");
}

}  // namespace deskhand::win
