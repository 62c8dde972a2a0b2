#include "platform/linux/wayland/listed_windows.hpp"

#include <algorithm>

#include "platform/linux/wayland/accessible_windows.hpp"

namespace deskhand::wayland {

NativeWindows ListedWindows::native_windows(Deadline deadline) {
  NativeWindows native;
  for (Entry& entry : entries(deadline)) {
    const Window& window = entry.window;
    if (!entry.is_popup) {
      native.windows.push_back(std::move(entry.window));
    } else if (entry.is_shown) {
      native.popups.push_back({.handle = window.window_handle,
                               .pid = window.process.pid,
                               .rect = *window.rect,
                               .buffer = window.outline->buffer});
    }
  }
  return native;
}

void ListedWindows::place_accessible_windows(std::vector<Window>& windows,
                                             const ExtentsByKey& extents,
                                             std::vector<Popup>& popups, Deadline deadline) {
  // Where the compositor does not tell the buffer, the extents of GTK 3 are the buffer.
  for (Window& window : windows) {
    const auto own = extents.find(window.native_id.key);
    if (!window.rect || !window.outline->buffer.empty() || own == extents.end()) continue;
    const Rect& size = own->second;
    const Rect& rect = *window.rect;
    if (size.width <= rect.width) continue;
    const std::optional<Rect> inside = inside_shadow(compositor_, window, size, deadline);
    if (inside && inside->same_size(rect))
      window.outline->buffer = {rect.x - inside->x, rect.y - inside->y, size.width, size.height};
  }
  complete_wayland_windows(compositor_, windows, extents, popups, deadline);
}

std::vector<StackedWindow> ListedWindows::stack(Windows& /*listed*/, Deadline deadline) {
  std::vector<StackedWindow> shown;
  for (const auto& [window, is_shown, is_popup] : entries(deadline)) {
    if (is_shown)
      shown.push_back({window.window_handle, window.process.pid, window.outline->frame, is_popup});
  }
  return shown;
}

bool ListedWindows::has_keyboard(const Window& window, Deadline deadline) {
  return std::ranges::any_of(entries(deadline), [&](const Entry& entry) {
    // A popup gets the keys through a grab, while the focus stays with its program's window.
    return entry.window.focused &&
           (window.kind == WindowKind::Popup ? entry.window.process.pid == window.process.pid
                                             : entry.window.window_handle == window.window_handle);
  });
}

Rect ListedWindows::frame_around(const Window& window, const Rect& rect) {
  const Rect& frame = window.outline->frame;
  const Rect client = window.rect.value_or(frame);
  return {rect.x + frame.x - client.x, rect.y + frame.y - client.y,
          rect.width + frame.width - client.width, rect.height + frame.height - client.height};
}

std::uint64_t ListedWindows::handle_of(const Window& window) {
  if (window.window_handle != 0) return window.window_handle;
  throw Error(Code::Unsupported, "the compositor does not show this window",
              "use `click` and `fill`, which need only accessibility");
}

}  // namespace deskhand::wayland
