// The in-memory desktop's keyboard, pointer, screen, clipboard and notifications.
#pragma once

#include "platform/input.hpp"
#include "platform/screen.hpp"
#include "unit/world.hpp"

namespace deskhand::test {

class FakeDevices : public Input, public Screen, public Clipboard, public Notifications {
 public:
  explicit FakeDevices(World& world) : world_(world) {}

  std::unique_ptr<InputLease> acquire(Deadline deadline) override;

  std::vector<Display> displays(Deadline /*deadline*/) override { return world_.displays; }
  std::vector<StackedWindow> stack(Deadline deadline) override;
  std::optional<StackedWindow> window_at(Point point, Deadline deadline) override;
  Image grab(const Rect& area, Deadline deadline) override;
  std::optional<Image> grab_window(const Window& window, Deadline deadline) override;

  Flags<ClipFormat> offered(Deadline /*deadline*/) override {
    return world_.clip ? Flags<ClipFormat>{world_.clip->format} : Flags<ClipFormat>();
  }
  std::optional<Clip> get(ClipFormat format, Deadline deadline) override {
    return offered(deadline).has(format) ? world_.clip : std::nullopt;
  }
  ClipOwner owner(Deadline /*deadline*/) override { return world_.clip_owner; }
  void set(const Clip& clip, Deadline /*deadline*/) override {
    world_.clip = clip;
    world_.clip_owner = {.is_deskhand = true};
  }
  void clear(Deadline /*deadline*/) override { world_.clip.reset(); }

  bool are_shown_in(const Window& window, Deadline /*deadline*/) override {
    return window.shell_part == Surface::Notifications;
  }
  std::unique_ptr<NotificationListener> listen(Deadline /*deadline*/) override { return nullptr; }
  NotificationHistory heard(Deadline /*deadline*/) override { return world_.heard; }
  void invoke(const MonitoredNotification& notification, const std::string& key,
              Deadline /*deadline*/) override {
    world_.keys.push_back(notification.title + " " + key);
  }
  void dismiss(std::optional<std::uint64_t> id, Deadline deadline) override;

 private:
  World& world_;
};

}  // namespace deskhand::test
