#include "platform/windows/devices/screen.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "imaging/picture.hpp"
#include "os/windows/job.hpp"
#include "os/windows/processes.hpp"
#include "platform/platform.hpp"
#include "platform/windows/accessibility/win32/messages.hpp"
#include "platform/windows/devices/bitmap.hpp"
#include "platform/windows/devices/input.hpp"
#include "platform/windows/top_level/properties.hpp"

namespace deskhand::win {
namespace {

void delete_context(HDC context) { DeleteDC(context); }
void delete_bitmap(HBITMAP bitmap) { DeleteObject(bitmap); }

/// Returns what `draw` paints on a black surface of the given size. Returns nothing if `draw`
/// reports a failure.
std::optional<Image> drawing(const Rect& size, const std::function<BOOL(HDC)>& draw) {
  const BITMAPINFO format{.bmiHeader = bitmap_header(size.width, -size.height)};
  void* bits = nullptr;
  const Handle<HBITMAP__, delete_bitmap> bitmap(
      CreateDIBSection(nullptr, &format, DIB_RGB_COLORS, &bits, nullptr, 0));
  const Handle<HDC__, delete_context> surface(CreateCompatibleDC(nullptr));
  if (!bitmap || !surface) throw system_error("make room for a picture", GetLastError());
  HGDIOBJ earlier = SelectObject(surface.get(), bitmap.get());
  const BOOL drawn = draw(surface.get());
  SelectObject(surface.get(), earlier);
  return drawn == FALSE ? std::nullopt : std::optional(image_of(bitmap.get()));
}

BOOL CALLBACK add_display(HMONITOR monitor, HDC /*context*/, LPRECT /*area*/, LPARAM list) {
  MONITORINFOEXW info{};
  info.cbSize = sizeof info;
  if (GetMonitorInfoW(monitor, &info) == FALSE) return TRUE;
  auto& displays = *as_pointer<std::vector<Display>*>(list);
  // The device name has the form \\.\DISPLAYn.
  const std::string device = narrow(std::data(info.szDevice));
  const std::string name = device.substr(device.rfind('\\') + 1);
  const std::int64_t number = parse_integer(name.substr(name.find_last_not_of("0123456789") + 1))
                                  .value_or(std::ssize(displays) + 1);
  displays.push_back({static_cast<int>(number), name, rect_of(info.rcMonitor),
                      (info.dwFlags & MONITORINFOF_PRIMARY) != 0,
                      1.0 * dpi_of(monitor) / USER_DEFAULT_SCREEN_DPI});
  return TRUE;
}

/// Recognises overlays, such as those of graphics drivers, which cover everything but let clicks
/// through.
bool is_click_through(HWND window) {
  if (!has_style(window, WS_EX_LAYERED, GWL_EXSTYLE)) return false;
  BYTE opacity = 255;
  DWORD flags = 0;
  GetLayeredWindowAttributes(window, nullptr, &opacity, &flags);
  return has_style(window, WS_EX_TRANSPARENT, GWL_EXSTYLE) ||
         ((flags & LWA_ALPHA) != 0 && opacity == 0);
}

StackedWindow stacked_window_of(HWND window) {
  const bool is_transient =
      GetWindow(window, GW_OWNER) != nullptr || has_style(window, WS_EX_TOOLWINDOW, GWL_EXSTYLE);
  return {id_of(window), program_pid_of(window), frame_of(window),
          is_transient && !has_style(window, WS_CAPTION) && !shell_part_of(window)};
}

std::vector<StackedWindow> shown_windows(bool click_through) {
  std::vector<StackedWindow> found;
  for (HWND window : top_level_windows()) {
    if (is_shown(window) && IsIconic(window) == FALSE &&
        is_click_through(window) == click_through && !frame_of(window).empty())
      found.push_back(stacked_window_of(window));
  }
  return found;
}

class GdiScreen : public Screen {
 public:
  std::vector<Display> displays(Deadline /*deadline*/) override {
    std::vector<Display> found;
    EnumDisplayMonitors(nullptr, nullptr, add_display, as_parameter(&found));
    if (found.empty())
      throw Error(Code::NoDesktop, "this session has no monitor",
                  "connect to it, or log on at the machine");
    std::ranges::sort(found, {}, &Display::id);
    return found;
  }

  std::vector<StackedWindow> stack(Deadline /*deadline*/) override { return shown_windows(false); }
  std::vector<StackedWindow> overlays(Deadline /*deadline*/) override {
    return shown_windows(true);
  }

  std::optional<StackedWindow> window_at(Point point, Deadline /*deadline*/) override {
    HWND window = GetAncestor(WindowFromPoint({point.x, point.y}), GA_ROOT);
    return window == nullptr || window == GetDesktopWindow()
               ? std::nullopt
               : std::optional(stacked_window_of(window));
  }

  Image grab(const Rect& area, Deadline /*deadline*/) override {
    const ScreenContext screen(GetDC(nullptr));
    // Without CAPTUREBLT, layered windows such as menus may be missing.
    std::optional<Image> image = drawing(area, [&](HDC surface) {
      return BitBlt(surface, 0, 0, area.width, area.height, screen.get(), area.x, area.y,
                    SRCCOPY | CAPTUREBLT);
    });
    if (image && desktop_takes_input()) return *std::move(image);
    throw Error(Code::Blocked,
                "the desktop is locked, disconnected or at a UAC prompt, and shows no picture",
                "unlock it; `snapshot` needs no pixels");
  }

  /// PrintWindow runs in a job, because it waits while the program draws.
  std::optional<Image> grab_window(const Window& window, Deadline deadline) override {
    // This is PW_RENDERFULLCONTENT. Without it, content that is drawn through DirectX stays black.
    constexpr UINT full_content = 2;
    if (window.unresponsive || !window.rect || is_access_denied(window.process.pid))
      return std::nullopt;
    const Control control{window_of(window), deadline};
    // Windows stretches a program that is not DPI-aware, so its own drawing is smaller than the
    // window on screen.
    if (GetDpiForWindow(control.handle) !=
        dpi_of(MonitorFromWindow(control.handle, MONITOR_DEFAULTTONEAREST)))
      return std::nullopt;
    const Rect whole = control.bounds();
    const auto image = std::make_shared<std::optional<Image>>();
    Job job([image, whole, handle = control.handle](Heartbeat& heartbeat) {
      heartbeat.allow(unresponsive_after);
      *image =
          drawing(whole, [&](HDC surface) { return PrintWindow(handle, surface, full_content); });
    });
    if (!job.wait(deadline) || !*image) return std::nullopt;
    const auto part = [&](const Rect& rect) {
      return cropped(**image, {rect.x - whole.x, rect.y - whole.y, rect.width, rect.height});
    };
    // Only the client area is tested, because PrintWindow often draws the frame but not the
    // content.
    return is_blank(part(control.client_area())) ? std::nullopt : std::optional(part(*window.rect));
  }
};

}  // namespace

std::unique_ptr<Screen> make_screen() { return std::make_unique<GdiScreen>(); }

}  // namespace deskhand::win
