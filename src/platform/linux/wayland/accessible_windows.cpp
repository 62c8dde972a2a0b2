#include "platform/linux/wayland/accessible_windows.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/format.hpp"
#include "platform/linux/atspi/window_queries.hpp"
#include "platform/linux/wayland/portal/session.hpp"

namespace deskhand::wayland {
namespace {

Error cannot(const char* what) {
  return {Code::Unsupported, formatted("this Wayland desktop lets no other program {}", what),
          "ask the person at this desktop to do it, or use a private desktop (`desktop start`)"};
}

/// Only the size identifies a popup, because its program may not know where the popup is.
void place_popup(Window& window, const Rect& extents, std::vector<Popup>& popups) {
  const auto fits = [&](const Popup& popup) {
    return popup.pid == window.process.pid &&
           (popup.rect.same_size(extents) || popup.buffer.same_size(extents));
  };
  if (std::ranges::count_if(popups, fits) != 1) return;
  const auto popup = std::ranges::find_if(popups, fits);
  window.window_handle = popup->handle;
  window.rect = popup->rect;
  window.outline = {.frame = popup->rect, .buffer = popup->buffer};
  popups.erase(popup);
}

}  // namespace

NativeWindows AccessibleWindows::native_windows(Deadline /*deadline*/) { return {}; }

void AccessibleWindows::place_accessible_windows(std::vector<Window>& windows,
                                                 const ExtentsByKey& extents,
                                                 std::vector<Popup>& popups, Deadline deadline) {
  // The buses can outlive a display server, which takes all its programs with it.
  if (std::optional<Error> error = compositor_.lost_x_server(); error && windows.empty())
    throw *std::move(error);
  complete_wayland_windows(compositor_, windows, extents, popups, deadline);
}

bool AccessibleWindows::has_keyboard(const Window& window, Deadline deadline) {
  return atspi::is_active(compositor_.accessibility_bus, window, deadline);
}

bool AccessibleWindows::gets_keyboard(const Window& window, Duration limit, Deadline deadline) {
  for (const Deadline patience = deadline.within(limit); !has_keyboard(window, deadline);
       patience.sleep(Duration{10})) {
    if (patience.passed()) return false;
  }
  return true;
}

bool AccessibleWindows::has_keyboard_with_seat(const Window& window, Deadline deadline) {
  if (has_keyboard(window, deadline)) return true;
  seat_(deadline);
  return gets_keyboard(window, Duration{100}, deadline);
}

void AccessibleWindows::activate(const Window& window, Deadline deadline) {
  if (!has_keyboard_with_seat(window, deadline)) throw cannot("bring a window to the front");
}

bool AccessibleWindows::send_through_toolkit(const Window& window, WindowCommand command,
                                             Deadline deadline) const {
  // Toggling the maximized state is left out, because that state is not known for certain.
  if (command != WindowCommand::Close && command != WindowCommand::Minimize) return false;
  return atspi::run_window_action(
      compositor_.accessibility_bus, window,
      command == WindowCommand::Close ? "window.close" : "window.minimize", deadline);
}

SentBy AccessibleWindows::send(const Window& window, WindowCommand command, Deadline deadline) {
  if (command != WindowCommand::Close || !send_through_toolkit(window, command, deadline))
    throw cannot("close, minimize or maximize this window");
  return SentBy::Request;
}

void AccessibleWindows::place(const Window& /*window*/, const Rect& /*rect*/,
                              Deadline /*deadline*/) {
  throw cannot("move or resize a window");
}

void complete_wayland_windows(Compositor& compositor, std::vector<Window>& windows,
                              const ExtentsByKey& extents, std::vector<Popup>& popups,
                              Deadline deadline) {
  // After a drag, GTK 3 claims to show helper windows of one pixel.
  std::erase_if(windows, [&](const Window& window) {
    return window.kind == WindowKind::Popup && window.window_handle == 0 && !window.shell_part &&
           extents.at(window.native_id.key).width <= 1;
  });
  for (Window& window : windows) {
    if (!window.outline) window.outline.emplace();
    if (window.kind == WindowKind::Popup && window.window_handle == 0)
      place_popup(window, extents.at(window.native_id.key), popups);
    if (window.rect) window.outline->scale = compositor.scale_at(*window.rect, deadline);
    window.can_be_activated = window.window_handle != 0 || window.needs_measuring;
    window.asks_for_consent = window.process_name.starts_with("xdg-desktop-portal") &&
                              portal::is_asking_for_consent(compositor);
  }
}

std::optional<Rect> inside_shadow(Compositor& compositor, const Window& window, const Rect& extents,
                                  Deadline deadline) {
  Rect shown = atspi::extents_of_children(compositor.accessibility_bus, window, extents, deadline);
  shown.x -= extents.x;
  shown.y -= extents.y;
  const bool has_shadow = !shown.empty() && shown.x > 0 && shown.y > 0 &&
                          shown.bottom() < extents.height &&
                          extents.width - shown.right() == shown.x;
  return has_shadow ? std::optional(shown) : std::nullopt;
}

}  // namespace deskhand::wayland
