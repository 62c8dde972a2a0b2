// A virtual keyboard and pointer. The keyboard brings its own layout, so it can type any character.

#include <linux/input-event-codes.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "platform/linux/wayland/seat_use.hpp"
#include "platform/linux/wayland/wlroots/wlroots.hpp"

namespace deskhand::wayland::wlroots {
namespace {

/// These keys are lent to the characters that the US layout lacks. A browser ignores a key that no
/// real keyboard has, so they are the keys of the letters and the digits.
std::vector<std::string> lendable_keys() {
  std::vector<std::string> names;
  for (const auto& [row, count] : {std::pair("AD", 12), {"AC", 11}, {"AB", 10}, {"AE", 12}}) {
    for (int number = 1; number <= count; ++number)
      names.push_back(formatted("{}{:02}", row, number));
  }
  return names;
}

std::string keymap_text(const std::vector<Keysym>& borrowed) {
  const std::vector<std::string> names = lendable_keys();
  std::string keys;
  for (std::size_t index = 0; index < borrowed.size(); ++index) {
    keys += formatted(R"(replace key <{}> {{ type = "ONE_LEVEL", [ {:#x} ] }};)", names.at(index),
                      borrowed[index]);
  }
  return R"xkb(xkb_keymap {
    xkb_keycodes { include "evdev" };
    xkb_types { include "complete" };
    xkb_compat { include "complete" };
    xkb_symbols { include "pc+us+inet(evdev)" )xkb" +
         keys + "}; };";
}

/// Returns the bit of the modifier that a key of the layout holds, or 0.
std::uint32_t modifier_of(std::uint32_t kernel_code) {
  switch (kernel_code) {
    case KEY_LEFTSHIFT: return 1;
    case KEY_LEFTCTRL: return 4;
    case KEY_LEFTALT: return 8;
    case KEY_LEFTMETA: return 64;
    default: return 0;
  }
}

std::uint32_t milliseconds_now() {
  return static_cast<std::uint32_t>(
      std::chrono::duration_cast<Duration>(Clock::now().time_since_epoch()).count());
}

class VirtualSeat : public Seat {
 public:
  VirtualSeat(Compositor& compositor, Deadline deadline)
      : connection_(compositor.connect(deadline)),
        desktop_(compositor.desktop(deadline)),
        seat_(connection_->bind("wl_seat")) {
    std::uint32_t capabilities = 0;
    seat_.on_event(
        [&](std::string_view, const wl_argument* values) { capabilities = values[0].u; });
    connection_->round_trip(deadline);
    seat_.on_event({});
    keyboard_ = connection_->bind("zwp_virtual_keyboard_manager_v1")
                    .send("create_virtual_keyboard", {seat_.argument(), {}});
    pointer_ = connection_->bind("zwlr_virtual_pointer_manager_v1")
                   .send("create_virtual_pointer", {seat_.argument(), {}});
    load_layout({});
    // Where these are the seat's first devices, programs need a moment to bind them.
    constexpr std::uint32_t pointer_and_keyboard = 3;
    if ((capabilities & pointer_and_keyboard) != pointer_and_keyboard)
      deadline.sleep(Duration{100});
  }

  /// Chromium drops a key whose character is beyond U+FFFF.
  bool has_key(const Key& key, bool /*is_shortcut*/) override {
    const auto* character = std::get_if<char32_t>(&key);
    return character == nullptr || *character <= 0xFFFF;
  }

  void expect(std::span<const Chord> chords) override {
    if (layout_->keys_for(keysym_of(chords.front().key)) != nullptr) return;
    // A shortcut must be on its usual key, so it gets the plain layout.
    std::vector<Keysym> wanted;
    for (const std::size_t limit = lendable_keys().size(); const Chord& chord : chords) {
      if (!chord.modifiers.empty() || wanted.size() == limit) break;
      const Keysym keysym = keysym_of(chord.key);
      if (is_cased(chord.key) && std::ranges::find(wanted, keysym) == wanted.end())
        wanted.push_back(keysym);
    }
    load_layout(wanted);
  }

  void set_key(const Key& key, bool down) override {
    const Keysym keysym = keysym_of(key);
    std::vector<KeyCode>& keys = pressed_[keysym];
    if (down) {
      const bool needs_plain_layout = as_modifier(key) || layout_->keys_for(keysym) == nullptr;
      if (needs_plain_layout && has_borrowed_) load_layout({});
      if (layout_->keys_for(keysym) == nullptr) load_layout({keysym});
      const std::vector<KeyCode>* found = layout_->keys_for(keysym);
      if (found == nullptr) throw Error(Code::Unsupported, "no keyboard layout can have this key");
      keys = *found;
    }
    if (keys.empty()) return;
    set_last_key(keys, down, [&](std::uint32_t code, bool is_down) { send_key(code, is_down); });
    sync();
  }

  void set_button(std::uint32_t code, bool down) override {
    pointer_.send("button", {{.u = milliseconds_now()}, {.u = code}, {.u = down ? 1U : 0U}});
    end_frame();
  }

  void move(const Output& /*monitor*/, double x, double y) override {
    // The position is a fraction of the desktop's size, given as two whole numbers.
    const auto hundredths = [](double units) {
      return wl_argument{.u = static_cast<std::uint32_t>(std::lround(units * 100))};
    };
    pointer_.send("motion_absolute", {{.u = milliseconds_now()},
                                      hundredths(x - desktop_.x),
                                      hundredths(y - desktop_.y),
                                      hundredths(desktop_.width),
                                      hundredths(desktop_.height)});
    end_frame();
  }

  void turn_wheel(Direction direction) override {
    constexpr int degrees_per_notch = 15;
    const int notches = is_forward(direction) ? 1 : -1;
    pointer_.send("axis_discrete", {{.u = milliseconds_now()},
                                    {.u = is_vertical(direction) ? 0U : 1U},
                                    {.f = wl_fixed_from_int(notches * degrees_per_notch)},
                                    {.i = notches}});
    end_frame();
  }

  void sync() override { connection_->round_trip(event_deadline()); }

 private:
  void end_frame() {
    pointer_.send("frame");
    sync();
  }

  void send_key(std::uint32_t code, bool down) {
    keyboard_.send("key", {{.u = milliseconds_now()}, {.u = code}, {.u = down ? 1U : 0U}});
    const std::uint32_t modifier = modifier_of(code);
    if (modifier == 0) return;
    modifiers_ = down ? modifiers_ | modifier : modifiers_ & ~modifier;
    send_modifiers();
  }

  void send_modifiers() { keyboard_.send("modifiers", {{.u = modifiers_}, {}, {}, {}}); }

  void load_layout(const std::vector<Keysym>& borrowed) {
    // XWayland's programs look a key up only when they handle it.
    constexpr Duration time_to_catch_up{50};
    if (!pressed_.empty()) event_deadline().sleep(time_to_catch_up);
    const std::string text = keymap_text(borrowed);
    layout_ = layouts_in(text).front();
    has_borrowed_ = !borrowed.empty();
    const std::string_view with_end(text.c_str(), text.size() + 1);
    const Descriptor file(memfd_create("keymap", MFD_CLOEXEC));
    if (!file || !write_all(file.get(), with_end))
      throw system_error("hand the layout over", errno);
    constexpr std::uint32_t xkb_text_format = 1;
    keyboard_.send("keymap", {{.u = xkb_text_format},
                              {.h = file.get()},
                              {.u = static_cast<std::uint32_t>(with_end.size())}});
    send_modifiers();
    sync();
  }

  std::unique_ptr<Connection> connection_;
  Rect desktop_;
  Proxy seat_;
  Proxy keyboard_;
  Proxy pointer_;
  std::optional<Keymap> layout_;
  bool has_borrowed_ = false;
  std::uint32_t modifiers_ = 0;
  /// The keys with which each keysym was last pressed.
  std::map<Keysym, std::vector<KeyCode>> pressed_;
};

}  // namespace

std::unique_ptr<Seat> make_seat(Compositor& compositor, Deadline deadline) {
  return std::make_unique<VirtualSeat>(compositor, deadline);
}

}  // namespace deskhand::wayland::wlroots
