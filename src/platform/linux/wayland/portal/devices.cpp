// The keyboard, the pointer, the pixels and the clipboard, through a session of the portal.

#include "platform/linux/wayland/pipewire.hpp"
#include "platform/linux/wayland/portal/session.hpp"
#include "platform/linux/wayland/remote_desktop.hpp"
#include "platform/linux/wayland/seat_use.hpp"

namespace deskhand::wayland::portal {
namespace {

class PortalSeat : public KeysymSeat {
 public:
  PortalSeat(Session& session, Deadline deadline)
      : KeysymSeat(session.compositor), session_(session) {
    prime(deadline);
  }

  void set_button(std::uint32_t code, bool down) override {
    notify("NotifyPointerButton", "oa{sv}iu", code, down ? 1U : 0U);
  }

  void move(const Output& monitor, double x, double y) override {
    // GNOME's portal counts the monitor's pixels, where the specification has logical pixels.
    if (monitor.pixels_per_unit != 1)
      throw Error(Code::Unsupported,
                  "the portal does not place the pointer reliably on a scaled monitor",
                  "use `click` without real input, or `key`");
    const Rect& rect = monitor.display.rect;
    notify("NotifyPointerMotionAbsolute", "oa{sv}udd", session_.stream_of(monitor.display).node,
           x - rect.x, y - rect.y);
  }

  void turn_wheel(Direction direction) override {
    notify("NotifyPointerAxisDiscrete", "oa{sv}ui", is_vertical(direction) ? 0U : 1U,
           is_forward(direction) ? 1 : -1);
  }

  /// The portal answers before it has passed an event on.
  void sync() override { event_deadline().sleep(Duration{20}); }

 protected:
  void send_keysym(Keysym keysym, bool down) override {
    notify("NotifyKeyboardKeysym", "oa{sv}iu", keysym, down ? 1U : 0U);
  }
  void send_key_code(std::uint32_t code, bool down) override {
    notify("NotifyKeyboardKeycode", "oa{sv}iu", code, down ? 1U : 0U);
  }
  void nudge_pointer() override { notify("NotifyPointerMotion", "oa{sv}dd", 0.0, 0.0); }
  bool is_caps_lock_on() override { return is_caps_lock_lit(); }

 private:
  template <typename... Arguments>
  void notify(const char* member, const char* signature, Arguments... arguments) {
    session_.service("org.freedesktop.portal.RemoteDesktop")
        .call(member, event_deadline(), signature, session_.path.c_str(), 0, arguments...);
  }

  Session& session_;
};

class PortalPixels : public PixelSource {
 public:
  explicit PortalPixels(Session& session) : session_(session) {}

  Image grab(const Display& monitor, Deadline deadline) override {
    const std::uint32_t node = session_.stream_of(monitor).node;
    Received remote = session_.service("org.freedesktop.portal.ScreenCast")
                          .call("OpenPipeWireRemote", deadline, "oa{sv}", session_.path.c_str(), 0);
    return VideoStream(remote.descriptor(), node).frame(deadline);
  }

 private:
  Session& session_;
};

}  // namespace

std::unique_ptr<Seat> make_seat(Session& session, Deadline deadline) {
  return std::make_unique<PortalSeat>(session, deadline);
}

std::unique_ptr<PixelSource> make_pixel_source(Session& session, Deadline /*deadline*/) {
  return std::make_unique<PortalPixels>(session);
}

std::unique_ptr<Selection> make_selection(Session& session, Deadline /*deadline*/) {
  if (session.selection) return std::move(session.selection);
  throw Error(Code::AccessDenied, "the person has not shared the clipboard through the portal");
}

}  // namespace deskhand::wayland::portal
