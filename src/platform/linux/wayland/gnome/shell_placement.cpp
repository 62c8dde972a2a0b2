#include "platform/linux/wayland/gnome/shell_placement.hpp"

#include <algorithm>

#include "platform/linux/atspi/accessibility.hpp"
#include "platform/linux/atspi/window_queries.hpp"
#include "platform/linux/wayland/accessible_windows.hpp"
#include "platform/linux/wayland/gnome/matching.hpp"
#include "platform/linux/wayland/gnome/workspaces.hpp"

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

void mark_hidden(Window& window, HiddenWindows hidden) {
  window.on_other_workspace = hidden == HiddenWindows::OnOtherWorkspaces;
  window.state = window.on_other_workspace ? WindowState::Unknown : WindowState::Minimized;
  window.may_be_on_other_workspace = hidden == HiddenWindows::Either;
}

/// The unmatched actors in front of every matched window are taken for the popups of the first
/// window, if that window or its menu has the keyboard.
void adopt_popups(Compositor& compositor, std::vector<StackedWindow>& stack,
                  const std::vector<Window*>& windows, std::vector<Popup>& popups,
                  Deadline deadline) {
  const auto first =
      std::ranges::find_if(stack, [](const StackedWindow& one) { return one.pid != 0; });
  if (first == stack.end() || first == stack.begin()) return;
  Window& owner = **std::ranges::find(windows, first->window_handle, &Window::window_handle);
  owner.focused = owner.focused || atspi::is_active(compositor.accessibility_bus, owner, deadline);
  if (!owner.focused) return;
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

bool shows_popup(Compositor& compositor, const Window& window, Deadline deadline) {
  const Tree tree = atspi::make_accessibility(compositor.accessibility_bus, compositor.context)
                        ->read(window, {}, deadline);
  return std::ranges::any_of(tree.nodes, is_open_popup);
}

bool may_lie_behind(Compositor& compositor, const Window& window, const Rect& size,
                    const std::vector<Actor>& actors, Deadline deadline) {
  const auto fits = [&](const Actor& actor) { return may_draw(actor, size); };
  const auto front = std::ranges::find_if(
      actors, [&](const Actor& actor) { return !actor.is_hidden && fits(actor); });
  // A popup's actor lies directly in front of its window's actor.
  bool may_have_popup_elsewhere = false;
  for (std::size_t depth = 1; depth < actors.size(); ++depth) {
    may_have_popup_elsewhere =
        may_have_popup_elsewhere || (front != actors.end() && &actors[depth] != &*front &&
                                     fits(actors[depth]) && !fits(actors[depth - 1]));
  }
  return may_have_popup_elsewhere && shows_popup(compositor, window, deadline);
}

std::vector<StackedWindow> place_by_actors(Compositor& compositor, ShellTree& shell,
                                           const std::vector<Window*>& windows,
                                           const ExtentsByKey& extents, std::vector<Popup>& popups,
                                           Deadline deadline) {
  const std::vector<Actor> actors = shell.actors(deadline);
  const HiddenWindows hidden = hidden_windows_of(shell, actors, deadline);
  const int unit = compositor.units_per_logical_pixel(deadline);
  std::vector<SizedWindow> sizes;
  sizes.reserve(windows.size());
  for (Window* window : windows) {
    const Rect size =
        is_x11_window(*window) ? *window->rect : enlarged(extents.at(window->native_id.key), unit);
    sizes.push_back(
        {size, window->focused && !may_lie_behind(compositor, *window, size, actors, deadline)});
    if (!is_x11_window(*window) && !actors.empty()) window->state = WindowState::Unknown;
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
        window.state = std::ranges::any_of(compositor.outputs(deadline), fills)
                           ? WindowState::Maximized
                           : WindowState::Normal;
        if (actor.is_hidden) mark_hidden(window, hidden);
      }
    }
    if (!actor.is_hidden) stack.push_back(stacked);
  }
  adopt_popups(compositor, stack, windows, popups, deadline);
  return stack;
}

}  // namespace deskhand::wayland::gnome
