#include "engine/policy/guarded_devices.hpp"

#include <algorithm>
#include <ranges>

#include "model/secrets.hpp"
#include "platform/clipboard.hpp"
#include "platform/notifications.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

/// Fills `rect` with the colour. `rect` is in desktop coordinates, and `area` is the part of the
/// desktop that the image shows.
void paint_over(Image& image, const Rect& area, const Rect& rect, Pixel colour) {
  const Rect part = intersection(area, rect);
  for (int y = part.y; y < part.bottom(); ++y)
    std::fill_n(image.row(y - area.y) + (part.x - area.x), part.width, colour);
}

class GuardedScreen : public Screen {
 public:
  explicit GuardedScreen(Scope& scope) : scope_(scope), screen_(scope.platform.screen()) {}

  std::vector<Display> displays(Deadline deadline) override { return screen_.displays(deadline); }

  bool stacks_popups() const override { return screen_.stacks_popups(); }

  std::vector<StackedWindow> stack(Deadline deadline) override {
    std::vector<StackedWindow> all = screen_.stack(deadline);
    for (StackedWindow& stacked : all) hide_pid_if_denied(stacked, deadline);
    return all;
  }

  std::optional<StackedWindow> window_at(Point point, Deadline deadline) override {
    std::optional<StackedWindow> stacked = screen_.window_at(point, deadline);
    if (stacked) hide_pid_if_denied(*stacked, deadline);
    return stacked;
  }

  /// Under an allowlist, a pixel is black unless an allowed program was on top there both before
  /// and after the grab.
  Image grab(const Rect& area, Deadline deadline) override {
    if (!scope_.policy.allowlist) return screen_.grab(area, deadline);
    const Image before = stencil(area, deadline);
    Image image = screen_.grab(area, deadline);
    const Image after = stencil(area, deadline);
    for (std::size_t index = 0; index < image.pixels.size(); ++index)
      image.pixels[index] &= before.pixels[index] & after.pixels[index];
    return image;
  }

  std::optional<Image> grab_window(const Window& window, Deadline deadline) override {
    scope_.require(window, deadline);
    return screen_.grab_window(window, deadline);
  }

 private:
  /// Clears the pid of a window that is not allowed. The window stays in the stack, because it
  /// still covers other windows, but it cannot be mistaken for the menu of an allowed window.
  void hide_pid_if_denied(StackedWindow& stacked, Deadline deadline) {
    if (!scope_.has(stacked, deadline)) stacked.pid = 0;
  }

  /// Returns a mask of `area` whose colour bits are set where an allowed program is on top.
  Image stencil(const Rect& area, Deadline deadline) {
    Image open(area.width, area.height);
    const std::vector<StackedWindow> stack = screen_.stack(deadline);
    for (const StackedWindow& stacked : std::views::reverse(stack)) {
      if (!intersection(stacked.rect, area).empty())
        paint_over(open, area, stacked.rect, scope_.has(stacked, deadline) ? colour_bits : 0);
    }
    for (const StackedWindow& overlay : screen_.overlays(deadline)) {
      if (!scope_.has(overlay, deadline)) paint_over(open, area, overlay.rect, 0);
    }
    return open;
  }

  Scope& scope_;
  Screen& screen_;
};

class GuardedClipboard : public Clipboard {
 public:
  explicit GuardedClipboard(Scope& scope) : scope_(scope), clipboard_(scope.platform.clipboard()) {}

  Flags<ClipFormat> offered(Deadline deadline) override { return clipboard_.offered(deadline); }
  ClipOwner owner(Deadline deadline) override { return clipboard_.owner(deadline); }

  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    require_allowed_owner(deadline);
    std::optional<Clip> clip = clipboard_.get(format, deadline);
    // Another program may have filled the clipboard during the read.
    require_allowed_owner(deadline);
    if (!clip || format == ClipFormat::Image) return clip;
    clip->bytes = masked(scope_.context, clip->bytes);
    for (std::string& path : clip->paths) path = masked(scope_.context, path);
    return clip;
  }

  void set(const Clip& clip, Deadline deadline) override {
    scope_.policy.require_writable("filling the clipboard");
    clipboard_.set(clip, deadline);
  }

  void clear(Deadline deadline) override {
    scope_.policy.require_writable("clearing the clipboard");
    clipboard_.clear(deadline);
  }

 private:
  void require_allowed_owner(Deadline deadline) {
    if (!scope_.policy.allowlist) return;
    const ClipOwner now = clipboard_.owner(deadline);
    if (now.is_deskhand || scope_.has_process(now.pid, deadline) || offered(deadline).empty())
      return;
    throw scope_.policy.denial("another program filled the clipboard");
  }

  Scope& scope_;
  Clipboard& clipboard_;
};

class GuardedNotifications : public Notifications {
 public:
  explicit GuardedNotifications(Scope& scope)
      : scope_(scope), system_(scope.platform.notifications()) {}

  bool are_shown_in(const Window& window, Deadline deadline) override {
    return !scope_.policy.allowlist && system_.are_shown_in(window, deadline);
  }
  std::unique_ptr<NotificationListener> listen(Deadline deadline) override {
    return system_.listen(deadline);
  }

  NotificationHistory heard(Deadline deadline) override {
    NotificationHistory all = system_.heard(deadline);
    std::erase_if(all.open, [&](const MonitoredNotification& notification) {
      return !scope_.policy.allows(notification.app);
    });
    for (MonitoredNotification& notification : all.open) {
      for (std::string* text : {&notification.app, &notification.title, &notification.body})
        *text = masked(scope_.context, *text);
      for (auto& choice : notification.choices) choice.label = masked(scope_.context, choice.label);
    }
    if (!scope_.policy.allowlist) return all;
    return {.open = std::move(all.open),
            .caveat =
                "under an allowlist, only those are listed that were heard being sent under an "
                "allowed name"};
  }

  void invoke(const MonitoredNotification& notification, const std::string& key,
              Deadline deadline) override {
    require_allowed(notification.id, deadline);
    system_.invoke(notification, key, deadline);
  }

  void dismiss(std::optional<std::uint64_t> id, Deadline deadline) override {
    scope_.policy.require_writable("dismissing a notification");
    if (id) require_allowed(*id, deadline);
    // Under an allowlist, "dismiss all" does nothing here. The engine dismisses the allowed
    // notifications by their ids, and the caller may not touch the others.
    if (id || !scope_.policy.allowlist) system_.dismiss(id, deadline);
  }

 private:
  void require_allowed(std::uint64_t id, Deadline deadline) {
    scope_.policy.require_writable("working a notification");
    if (!scope_.policy.allowlist) return;
    const std::vector<MonitoredNotification> open = heard(deadline).open;
    if (std::ranges::find(open, id, &MonitoredNotification::id) == open.end())
      throw scope_.policy.denial("no allowed program has that notification");
  }

  Scope& scope_;
  Notifications& system_;
};

}  // namespace

std::unique_ptr<Screen> guarded_screen(Scope& scope) {
  return std::make_unique<GuardedScreen>(scope);
}

std::unique_ptr<Clipboard> guarded_clipboard(Scope& scope) {
  return std::make_unique<GuardedClipboard>(scope);
}

std::unique_ptr<Notifications> guarded_notifications(Scope& scope) {
  return std::make_unique<GuardedNotifications>(scope);
}

}  // namespace deskhand
