#include "platform/windows/top_level/virtual_desktops.hpp"

#include <algorithm>
#include <memory>

#include "os/windows/com.hpp"
#include "os/windows/job.hpp"

// After windows.h.
#include <dwmapi.h>
#include <shobjidl.h>

namespace deskhand::win {
namespace {

/// The shell cloaks the windows of other desktops, and also suspended Store apps.
bool is_cloaked_by_shell(HWND window) {
  DWORD cloaked = 0;
  return IsWindowVisible(window) != FALSE &&
         SUCCEEDED(DwmGetWindowAttribute(window, DWMWA_CLOAKED, &cloaked, sizeof cloaked)) &&
         cloaked != 0 && (cloaked & DWM_CLOAKED_APP) == 0;
}

/// A dialog lies on the desktop of its owner, and a suspended app lies on no desktop.
bool is_on_other_desktop(IVirtualDesktopManager& manager, HWND window) {
  HWND owner = GetAncestor(window, GA_ROOTOWNER);
  if (owner == nullptr || IsWindowVisible(owner) == FALSE) owner = window;
  BOOL is_here = TRUE;
  GUID desktop{};
  return SUCCEEDED(manager.IsWindowOnCurrentVirtualDesktop(owner, &is_here)) && is_here == FALSE &&
         SUCCEEDED(manager.GetWindowDesktopId(owner, &desktop)) && desktop != GUID{};
}

}  // namespace

std::set<HWND> windows_on_other_desktops(const std::vector<HWND>& windows, Duration patience) {
  std::vector<HWND> cloaked;
  std::ranges::copy_if(windows, std::back_inserter(cloaked), is_cloaked_by_shell);
  if (cloaked.empty()) return {};
  const auto found = std::make_shared<std::set<HWND>>();
  Job job([cloaked, found](Heartbeat&) {
    void* created = nullptr;
    CoCreateInstance(__uuidof(VirtualDesktopManager), nullptr, CLSCTX_ALL,
                     __uuidof(IVirtualDesktopManager), &created);
    const Com<IVirtualDesktopManager> manager(static_cast<IVirtualDesktopManager*>(created));
    for (HWND window : cloaked) {
      if (manager && is_on_other_desktop(*manager, window)) found->insert(window);
    }
  });
  return job.wait_for(patience) ? *found : std::set<HWND>();
}

}  // namespace deskhand::win
