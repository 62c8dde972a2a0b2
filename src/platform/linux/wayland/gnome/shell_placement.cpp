#include "platform/linux/wayland/gnome/shell_placement.hpp"

#include <algorithm>

#include "platform/linux/wayland/accessible_windows.hpp"
#include "platform/linux/wayland/gnome/matching.hpp"

namespace deskhand::wayland::gnome {
namespace {

Rect enlarged(const Rect& rect, int factor) {
  return {rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

/// A maximized window leaves room only for the top bar and a dock.
bool fills_monitor(const Output& output, const Rect& frame) {
  const Rect& monitor = output.display.rect;
  const int max_bar = 100 * output.units_per_logical_pixel();
  return intersection(frame, monitor) == frame && monitor.width - frame.width <= max_bar &&
         monitor.height - frame.height <= max_bar &&
         (frame.right() == monitor.right() || frame.bottom() == monitor.bottom());
}

/// Where the extents are the whole buffer, the window's children show where its shadow ends.
Rect frame_by_children(Compositor& compositor, const Window& window, const Rect& buffer,
                       const Rect& extents, Deadline deadline) {
  const std::optional<Rect> inside = inside_shadow(compositor, window, extents, deadline);
  if (!inside) return buffer;
  const Rect part = enlarged(*inside, compositor.units_per_logical_pixel(deadline));
  return {buffer.x + part.x, buffer.y + part.y, part.width, part.height};
}

/// The unmatched actors in front of every matched window are taken for the popups of the first
/// window, unless another window has the focus. In GTK 3 no window has it while a menu is open.
void adopt_popups(std::vector<StackedWindow>& stack, const std::vector<Window*>& windows,
                  std::vector<Popup>& popups) {
  const auto first =
      std::ranges::find_if(stack, [](const StackedWindow& one) { return one.pid != 0; });
  if (first == stack.end()) return;
  const Window& owner = **std::ranges::find(windows, first->window_handle, &Window::window_handle);
  if (!owner.focused && std::ranges::any_of(windows, &Window::focused)) return;
  for (StackedWindow& popup : std::span(stack.begin(), first)) {
    popup.pid = owner.process.pid;
    popup.is_popup = true;
    // The X server has listed the popups of its own windows already.
    if (is_x11_window(owner)) continue;
    popups.push_back({.handle = popup.window_handle,
                      .pid = popup.pid,
                      .rect = popup.rect,
                      .buffer = popup.rect});
  }
}

}  // namespace

std::vector<StackedWindow> place_by_actors(Compositor& compositor, const std::vector<Actor>& actors,
                                           const std::vector<Window*>& windows,
                                           const ExtentsByKey& extents, std::vector<Popup>& popups,
                                           Deadline deadline) {
  const int unit = compositor.units_per_logical_pixel(deadline);
  std::vector<SizedWindow> sizes;
  sizes.reserve(windows.size());
  for (const Window* window : windows) {
    sizes.push_back(
        {is_x11_window(*window) ? *window->rect : enlarged(extents.at(window->native_id.key), unit),
         window->focused});
  }
  const std::vector<std::optional<std::size_t>> matches = match_actors(sizes, actors);
  std::vector<StackedWindow> stack;
  for (std::size_t depth = 0; depth < actors.size(); ++depth) {
    const Actor& actor = actors[depth];
    StackedWindow stacked{.window_handle = actor.handle, .rect = actor.buffer};
    const auto index =
        static_cast<std::size_t>(std::ranges::find(matches, depth) - matches.begin());
    if (index < windows.size()) {
      Window& window = *windows[index];
      const Rect& size = sizes[index].size;
      const Rect frame = !is_x11_window(window) && actor.buffer.same_size(size)
                             ? frame_by_children(compositor, window, actor.buffer,
                                                 extents.at(window.native_id.key), deadline)
                             : estimate_frame(actor.buffer, size);
      stacked = {window.window_handle, window.process.pid, frame};
      if (!is_x11_window(window)) {
        window.rect = frame;
        const auto fills = [&](const Output& output) { return fills_monitor(output, frame); };
        if (std::ranges::any_of(compositor.outputs(deadline), fills))
          window.state = WindowState::Maximized;
        if (actor.is_hidden) window.state = WindowState::Minimized;
      }
    }
    if (!actor.is_hidden) stack.push_back(stacked);
  }
  adopt_popups(stack, windows, popups);
  return stack;
}

}  // namespace deskhand::wayland::gnome
