#include "platform/linux/wayland/listed_windows.hpp"

#include <algorithm>

#include "platform/linux/atspi/window_queries.hpp"
#include "platform/linux/atspi/windows.hpp"
#include "platform/linux/wayland/accessible_windows.hpp"

namespace deskhand::wayland {
namespace {

bool looks_like(const Window& one, const Window& other) {
  return one.process.pid == other.process.pid && one.title == other.title;
}

}  // namespace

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
  for (Window& window : windows) {
    const auto own = extents.find(window.native_id.key);
    if (window.rect && own != extents.end()) find_buffer(window, own->second, deadline);
  }
  std::ranges::stable_partition(windows,
                                [](const Window& window) { return !window.needs_measuring; });
  complete_wayland_windows(compositor_, windows, extents, popups, deadline);
}

/// Where the compositor does not tell the buffer, extents that exceed the window are the buffer.
/// They include a shadow, or the part of the window for which its tile has no room.
void ListedWindows::find_buffer(Window& window, const Rect& extents, Deadline deadline) {
  const Rect& rect = *window.rect;
  if (!window.outline->buffer.empty() || extents.same_size(rect)) return;
  const Rect inside = inside_shadow(compositor_, window, extents, deadline)
                          .value_or(Rect{0, 0, extents.width, extents.height});
  // A shadow that was not recognised would make both sides longer.
  if (std::min(inside.width - rect.width, inside.height - rect.height) == 0)
    window.outline->buffer = {rect.x - inside.x, rect.y - inside.y, extents.width, extents.height};
}

Window ListedWindows::measure(const Window& window, Deadline deadline) {
  const std::vector<Entry> all = entries(deadline);
  const auto focused = std::ranges::find_if(all, [&](const Entry& entry) {
    return entry.window.focused && entry.window.process.pid == window.process.pid;
  });
  if (focused == all.end() || !atspi::is_active(compositor_.accessibility_bus, window, deadline)) {
    throw Error(Code::Blocked,
                "the window does not have the focus, which alone tells it from its look-alikes",
                "see in `windows` what has the focus")
        .before_delivery();
  }
  Window result = window;
  result.needs_measuring = false;
  result.window_handle = focused->window.window_handle;
  result.rect = focused->window.rect;
  result.outline = focused->window.outline;
  result.outline->scale = compositor_.scale_at(*result.rect, deadline);
  find_buffer(result, atspi::extents_of_window(compositor_.accessibility_bus, window, deadline),
              deadline);
  return result;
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
    if (!entry.window.focused) return false;
    // A popup gets the keys through a grab, while the focus stays with its program's window.
    if (window.kind == WindowKind::Popup) return entry.window.process.pid == window.process.pid;
    if (!window.needs_measuring) return entry.window.window_handle == window.window_handle;
    return entry.window.process.pid == window.process.pid &&
           atspi::is_active(compositor_.accessibility_bus, window, deadline);
  });
}

void ListedWindows::activate(const Window& window, Deadline deadline) {
  if (!window.needs_measuring) {
    focus(identified(window, deadline).window_handle, deadline);
    return;
  }
  if (has_keyboard(window, deadline)) return;
  std::vector<Entry> candidates = entries(deadline);
  std::erase_if(candidates, [&](const Entry& entry) {
    return entry.window.focused || !looks_like(entry.window, window);
  });
  std::ranges::stable_partition(candidates, &Entry::is_shown);
  std::string earlier = active_window_of(window, deadline);
  for (const Entry& candidate : candidates) {
    focus(candidate.window.window_handle, deadline);
    // A program that is slow to follow must not be taken to answer for the next candidate.
    std::string active = earlier;
    for (const Deadline patience = deadline.within(unresponsive_after);
         active.empty() || active == earlier; active = active_window_of(window, deadline)) {
      if (patience.passed()) return;
      patience.sleep(Duration{10});
    }
    if (active == window.native_id.key) return;
    if (candidate.window.state == WindowState::Minimized)
      carry_out(candidate.window.window_handle, WindowCommand::Minimize, deadline);
    earlier = active;
  }
}

std::string ListedWindows::active_window_of(const Window& sibling, Deadline deadline) const {
  std::vector<std::string> keys;
  for (const Window& window : atspi::list_windows(
           compositor_.accessibility_bus, sibling.process.pid, unresponsive_after, deadline)) {
    if (window.focused) keys.push_back(window.native_id.key);
  }
  return keys.size() == 1 ? keys.front() : "";
}

Window ListedWindows::identified(const Window& window, Deadline deadline) {
  if (window.needs_measuring) {
    activate(window, deadline);
    return measure(window, deadline);
  }
  if (window.window_handle != 0) return window;
  throw Error(Code::Unsupported, "the compositor does not show this window",
              "use `click` and `fill`, which need only accessibility");
}

SentBy ListedWindows::send(const Window& window, WindowCommand command, Deadline deadline) {
  carry_out(identified(window, deadline).window_handle, command, deadline);
  return SentBy::Request;
}

void ListedWindows::place(const Window& window, const Rect& rect, Deadline deadline) {
  const Window known = identified(window, deadline);
  const Rect& frame = known.outline->frame;
  const Rect client = known.rect.value_or(frame);
  set_frame(known.window_handle,
            {rect.x + frame.x - client.x, rect.y + frame.y - client.y,
             rect.width + frame.width - client.width, rect.height + frame.height - client.height},
            deadline);
}

}  // namespace deskhand::wayland
