// The keyboard and the pointer of KWin, through its EIS server. EIS takes only key codes.

#include <fcntl.h>
#include <poll.h>

#include "platform/linux/wayland/client/socket.hpp"
#include "platform/linux/wayland/kwin/kwin.hpp"
#include "platform/linux/wayland/kwin/libei.hpp"
#include "platform/linux/wayland/seat_use.hpp"

namespace deskhand::wayland::kwin {
namespace {

Service eis_service(Compositor& compositor) {
  return service_at(compositor, "/org/kde/KWin/EIS/RemoteDesktop",
                    "org.kde.KWin.EIS.RemoteDesktop");
}

class EisSeat : public Seat {
 public:
  EisSeat(Compositor& compositor, Deadline deadline)
      : compositor_(compositor), context_(ei::new_sender(nullptr)) {
    constexpr int keyboard_and_pointer = 3;
    const Descriptor socket = eis_service(compositor)
                                  .call("connectToEIS", deadline, "i", keyboard_and_pointer)
                                  .descriptor();
    ei::configure_name(context_.get(), "deskhand");
    if (!socket ||
        ei::setup_backend_fd(context_.get(), fcntl(socket.get(), F_DUPFD_CLOEXEC, 3)) != 0)
      throw Error(Code::Unsupported, "KWin's EIS gave no connection", "run `doctor`");
    await_devices(deadline);
    // Where these are the seat's first devices, programs need a moment to bind them.
    deadline.sleep(Duration{50});
  }

  bool has_key(const Key& key, bool is_shortcut) override {
    const Keysym keysym = keysym_of(key);
    if (layout().keys_for(keysym) == nullptr)
      return is_shortcut && layout().key_in_other_layout(keysym);
    if (is_shortcut || !is_cased(key)) return true;
    // KWin 6.3 does not report its modifiers.
    if (!has_caps_lock_) has_caps_lock_ = is_caps_lock_lit();
    return !*has_caps_lock_;
  }

  void set_key(const Key& key, bool down) override {
    const Keysym keysym = keysym_of(key);
    std::vector<KeyCode>& keys = pressed_[keysym];
    if (down) {
      const std::vector<KeyCode>* own = layout().keys_for(keysym);
      const std::optional<KeyCode> latin = layout().key_in_other_layout(keysym);
      if (own == nullptr && !latin)
        throw Error(Code::Failed, "the keyboard layout changed while keys were being sent");
      keys = own != nullptr ? *own : std::vector{*latin};
      if (key == Key(NamedKey::CapsLock))
        has_caps_lock_ = !has_caps_lock_.value_or(is_caps_lock_lit());
    }
    if (keys.empty()) return;
    set_last_key(keys, down, [&](std::uint32_t code, bool is_down) {
      send(keyboard_, ei::key, code, is_down);
    });
  }

  void set_button(std::uint32_t code, bool down) override {
    send(pointer_, ei::button, code, down);
  }
  void move(const Output& /*monitor*/, double x, double y) override {
    send(pointer_, ei::move_to, x, y);
  }

  void turn_wheel(Direction direction) override {
    const std::int32_t notch = is_forward(direction) ? 120 : -120;
    send(pointer_, ei::scroll, is_vertical(direction) ? 0 : notch,
         is_vertical(direction) ? notch : 0);
  }

  /// KWin serves all its sockets on one thread.
  void sync() override { compositor_.connection(event_deadline()).round_trip(event_deadline()); }

 private:
  using Device = Handle<ei::Device, ei::device_unref>;

  /// KWin may give each window a layout of its own, so the answer is not kept for long.
  const Keymap& layout() {
    const Deadline deadline = event_deadline();
    if (layouts_.empty()) layouts_ = read_layouts(compositor_.connection(deadline), deadline);
    if (layouts_.size() > 1 && time_since(asked_at_) > Duration{10}) {
      active_layout_ = service_at(compositor_, "/Layouts", "org.kde.KeyboardLayouts")
                           .call("getLayout", deadline)
                           .natural();
      asked_at_ = Clock::now();
    }
    return layouts_.at(std::min(active_layout_, layouts_.size() - 1));
  }

  template <typename Send, typename... Arguments>
  void send(const Device& device, Send function, Arguments... arguments) {
    await_devices(event_deadline());
    function(device.get(), arguments...);
    ei::frame(device.get(), ei::now(context_.get()));
  }

  /// KWin replaces a device when the layout or the monitors change.
  void await_devices(Deadline deadline) {
    const Deadline patience = deadline.within(unresponsive_after * 2);
    for (handle_events(); !keyboard_ || !pointer_; handle_events()) {
      if (patience.passed())
        throw Error(Code::Unresponsive, "KWin's EIS offers no keyboard and pointer",
                    "run `doctor`");
      is_ready(ei::get_fd(context_.get()), POLLIN, patience);
    }
  }

  void handle_events() {
    ei::dispatch(context_.get());
    while (const Handle<ei::Event, ei::event_unref> event{ei::get_event(context_.get())}) {
      const ei::EventType type = ei::event_type(event.get());
      if (type == ei::EventType::Disconnect)
        throw Error(Code::Failed, "KWin has closed its EIS connection", "run `doctor`");
      if (type == ei::EventType::SeatAdded)
        ei::bind_keyboard_and_pointer(ei::event_seat(event.get()));
      if (type == ei::EventType::KeyboardModifiers) {
        constexpr std::uint32_t caps_lock = 2;
        has_caps_lock_ = (ei::event_locked_modifiers(event.get()) & caps_lock) != 0;
      }
      ei::Device* device = ei::event_device(event.get());
      if (device == nullptr) continue;
      if (ei::has_capability(device, ei::Capability::Keyboard)) track(keyboard_, device, type);
      if (ei::has_capability(device, ei::Capability::AbsolutePointer))
        track(pointer_, device, type);
    }
  }

  void track(Device& kept, ei::Device* device, ei::EventType type) {
    if (type == ei::EventType::DeviceResumed) {
      kept.reset(ei::device_ref(device));
      ei::start_emulating(device, ++sequence_);
    } else if (kept.get() == device &&
               (type == ei::EventType::DevicePaused || type == ei::EventType::DeviceRemoved)) {
      kept.reset();
    }
  }

  Compositor& compositor_;
  Handle<ei::Context, ei::unref> context_;
  Device keyboard_;
  Device pointer_;
  std::uint32_t sequence_ = 0;
  std::vector<Keymap> layouts_;
  std::size_t active_layout_ = 0;
  Clock::time_point asked_at_;
  std::optional<bool> has_caps_lock_;
  /// The keys with which each keysym was last pressed.
  std::map<Keysym, std::vector<KeyCode>> pressed_;
};

}  // namespace

bool has_eis(Compositor& compositor, Deadline deadline) {
  return exists(eis_service(compositor), deadline);
}

std::unique_ptr<Seat> make_seat(Compositor& compositor, Deadline deadline) {
  return std::make_unique<EisSeat>(compositor, deadline);
}

}  // namespace deskhand::wayland::kwin
