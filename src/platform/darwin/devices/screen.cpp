#include "platform/darwin/devices/screen.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "imaging/picture.hpp"
#include "os/codecs.hpp"
#include "os/darwin/frameworks/import.hpp"
#include "os/darwin/processes.hpp"
#include "platform/darwin/ax/element.hpp"
#include "platform/darwin/permissions.hpp"
#include "platform/darwin/tool.hpp"
#include "platform/darwin/top_level/window_server.hpp"

namespace deskhand::mac {
namespace {

StackedWindow stacked_of(const ServerWindow& window) {
  return {window.id, window.pid, window.rect,
          window.level >= menu_level && window.level <= tooltip_level};
}

/// A veil is a window that lies above the ordinary levels, and is as large as a display. The Dock's
/// veil and the pointer show nothing of any program.
enum class Veil : std::uint8_t { None, Harmless, Other };

// The Dock and the Notification Centre each have such a window, which is nearly all transparent.
Veil veil_of(const ServerWindow& window, const std::vector<Display>& displays) {
  if (window.level >= cursor_level) return Veil::Harmless;
  if (window.level < dock_level ||
      std::ranges::find(displays, window.rect, &Display::rect) == displays.end())
    return Veil::None;
  return process_record(window.pid).value_or(ProcessRecord{}).name() == "Dock" ? Veil::Harmless
                                                                               : Veil::Other;
}

std::vector<StackedWindow> shown_windows(Veil kind) {
  const std::vector<Display> displays = active_displays();
  std::vector<StackedWindow> found;
  for (const ServerWindow& window : server_windows()) {
    if (window.is_on_screen && veil_of(window, displays) == kind)
      found.push_back(stacked_of(window));
  }
  return found;
}

class MacScreen : public Screen {
 public:
  explicit MacScreen(const Context& context) : context_(context) {}

  std::vector<Display> displays(Deadline /*deadline*/) override { return active_displays(); }
  std::vector<StackedWindow> stack(Deadline /*deadline*/) override {
    return shown_windows(Veil::None);
  }
  std::vector<StackedWindow> overlays(Deadline /*deadline*/) override {
    return shown_windows(Veil::Other);
  }

  // The window list does not tell what lets clicks through, but a hit test of AX does.
  std::optional<StackedWindow> window_at(Point point, Deadline deadline) override {
    const AxElement hit = hit_test(point, deadline);
    const std::vector<ServerWindow> all = server_windows();
    // The menu bar works on its program's window in front.
    const bool is_on_menu_bar = hit && hit.role() == "AXMenuBarItem";
    for (const ServerWindow& window : hit ? all : std::vector<ServerWindow>()) {
      if (window.is_on_screen && window.pid == hit.pid() &&
          (is_on_menu_bar ? window.level == 0 : window.rect.contains(point)))
        return stacked_of(window);
    }
    for (const StackedWindow& window : stack(deadline)) {
      if (window.rect.contains(point)) return window;
    }
    return std::nullopt;
  }

  // Displays differ in their pixels for each point, so each display is captured by itself.
  Image grab(const Rect& area, Deadline deadline) override {
    Image whole(area.width, area.height);
    for (const Display& display : active_displays()) {
      const Rect part = intersection(display.rect, area);
      if (part.empty()) continue;
      const std::optional<Image> image =
          capture({"-R", formatted("{},{},{},{}", part.x, part.y, part.width, part.height)}, part,
                  deadline);
      if (!image) throw Error(Code::Failed, "macOS gave no picture of the screen", "run `doctor`");
      for (int y = 0; y < part.height; ++y)
        std::copy_n(image->row(y), part.width, whole.row(part.y - area.y + y) + (part.x - area.x));
    }
    return whole;
  }

  std::optional<Image> grab_window(const Window& window, Deadline deadline) override {
    if (!window.rect || window.rect->empty()) return std::nullopt;
    return capture({"-o", "-l", std::to_string(window.window_handle)}, *window.rect, deadline);
  }

 private:
  static AxElement hit_test(Point point, Deadline deadline) {
    try {
      return AxElement::system_wide(deadline).element_at(point);
    } catch (const Error& error) {
      if (error.code != Code::Unresponsive) throw;
      return {};
    }
  }

  /// Returns nothing unless the picture has the shape of `rect`. A window's picture has another
  /// shape if a sheet reaches beyond the window.
  std::optional<Image> capture(std::vector<std::string> options, const Rect& rect,
                               Deadline deadline) const {
    require_unlocked();
    // Without the permission, the picture would show only the wallpaper.
    require_granted(Permission::ScreenRecording);
    options.insert(options.begin(), {screencapture_program, "-x", "-t", "png"});
    std::optional<Image> image =
        decode_image(file_from_tool(context_, std::move(options), deadline));
    if (!image || image->width < rect.width || image->height < rect.height ||
        std::abs((1.0 * image->height * rect.width / image->width) - rect.height) > 1)
      return std::nullopt;
    return shrunk(*std::move(image), rect.width, rect.height);
  }

  const Context& context_;
};

}  // namespace

std::unique_ptr<Screen> make_screen(const Context& context) {
  return std::make_unique<MacScreen>(context);
}

}  // namespace deskhand::mac
