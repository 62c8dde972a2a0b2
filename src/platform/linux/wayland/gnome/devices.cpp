// The keyboard, the pointer, the pixels and the clipboard, through mutter's sessions.

#include "platform/linux/atspi/window_queries.hpp"
#include "platform/linux/wayland/gnome/gnome.hpp"
#include "platform/linux/wayland/gnome/session.hpp"
#include "platform/linux/wayland/gnome/window_frame.hpp"
#include "platform/linux/wayland/remote_desktop.hpp"

namespace deskhand::wayland::gnome {
namespace {

class MutterSeat : public KeysymSeat {
 public:
  MutterSeat(Compositor& compositor, Deadline deadline)
      : KeysymSeat(compositor), session_(compositor, Session::Use::Input, deadline) {
    for (const Output& output : compositor.outputs(deadline))
      streams_[output.display.id] = &session_.record_monitor(output.display, deadline);
    session_.start(deadline);
    prime(deadline);
  }

  void set_button(std::uint32_t code, bool down) override {
    notify("NotifyPointerButton", "ib", code, down ? 1 : 0);
  }

  /// A point on a monitor's stream counts that monitor's own pixels.
  void move(const Output& monitor, double x, double y) override {
    const Rect& rect = monitor.display.rect;
    session_.move_pointer(*streams_.at(monitor.display.id), (x - rect.x) * monitor.pixels_per_unit,
                          (y - rect.y) * monitor.pixels_per_unit);
  }

  void turn_wheel(Direction direction) override {
    notify("NotifyPointerAxisDiscrete", "ui", is_vertical(direction) ? 0U : 1U,
           is_forward(direction) ? 1 : -1);
  }

 protected:
  void send_keysym(Keysym keysym, bool down) override {
    notify("NotifyKeyboardKeysym", "ub", keysym, down ? 1 : 0);
  }
  void send_key_code(std::uint32_t code, bool down) override {
    notify("NotifyKeyboardKeycode", "ub", code, down ? 1 : 0);
  }
  void nudge_pointer() override { notify("NotifyPointerMotionRelative", "dd", 0.0, 0.0); }
  bool is_caps_lock_on() override {
    return session_.remote_desktop().property("CapsLockState", event_deadline()).boolean();
  }

 private:
  template <typename... Arguments>
  void notify(const char* member, Arguments... signature_and_arguments) {
    session_.remote_desktop().call(member, event_deadline(), signature_and_arguments...);
  }

  Session session_;
  /// The stream of each monitor, by the monitor's id.
  std::map<int, const Session::Stream*> streams_;
};

class MutterPixels : public PixelSource {
 public:
  explicit MutterPixels(Compositor& compositor) : compositor_(compositor) {}

  Image grab(const Display& monitor, Deadline deadline) override {
    Session session(compositor_, Session::Use::Pictures, deadline);
    Session::Stream& stream = session.record_monitor(monitor, deadline);
    session.start(deadline);
    return session.play(stream, deadline)->frame(deadline);
  }

  /// mutter records a window only by an id that it tells no other program, or by its focus.
  std::optional<Image> grab_window(const Window& window, Deadline deadline) override {
    const auto is_focused = [&] {
      return atspi::is_active(compositor_.accessibility_bus, window, deadline);
    };
    if (window.needs_measuring || !window.rect || window.kind == WindowKind::Popup || !is_focused())
      return std::nullopt;
    const WindowFrame frame(compositor_, deadline);
    return is_focused() ? frame.picture(window.outline->buffer, *window.rect) : std::nullopt;
  }

 private:
  Compositor& compositor_;
};

}  // namespace

std::unique_ptr<Seat> make_seat(Compositor& compositor, Deadline deadline) {
  return std::make_unique<MutterSeat>(compositor, deadline);
}

std::unique_ptr<PixelSource> make_pixel_source(Compositor& compositor, Deadline /*deadline*/) {
  return std::make_unique<MutterPixels>(compositor);
}

/// The session is never started, so the shell shows no sign for it.
std::unique_ptr<Selection> make_selection(Compositor& compositor, Deadline deadline) {
  const Service session = create_remote_desktop(compositor, deadline);
  auto selection = std::make_unique<RemoteSelection>(session, std::nullopt);
  session.call("EnableClipboard", deadline, "a{sv}", 0);
  return selection;
}

}  // namespace deskhand::wayland::gnome
