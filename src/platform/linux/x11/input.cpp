#include "platform/linux/x11/input.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <ranges>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/hash.hpp"
#include "os/files.hpp"
#include "os/posix/posix.hpp"
#include "platform/linux/atspi/windows.hpp"
#include "platform/linux/x11/input_journal.hpp"
#include "platform/linux/x11/keyboard.hpp"
#include "platform/linux/x11/windows.hpp"
#include "platform/platform.hpp"

namespace deskhand::x11 {
namespace {

using Change = Journal::Change;

class XTestLease : public InputLease {
 public:
  XTestLease(Connection& x, sd_bus* bus, std::unique_ptr<FileLock> lock, const std::string& journal,
             Deadline deadline)
      : x_(x), bus_(bus), lock_(std::move(lock)), journal_(x, journal, deadline) {}

  /// Refuses while the user holds a modifier, which would change the meaning of our keys, and while
  /// another program has a grab, which would receive them.
  void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) override {
    if (!is_focused_inner_dialog(window)) require_x11_window(window);
    receiver_ = window;
    upcoming_.assign(chords.begin(), chords.end());
    if (!x_.has_extension("XTEST", deadline)) {
      throw Error(Code::Unsupported, "this X server has no XTEST extension, and so takes no input",
                  "use `click` and `fill`, or a private desktop (`desktop start`)");
    }
    if (journal_.holds_something()) return;
    if (is_grabbed_by_another(x_, window.process.pid, deadline)) {
      throw Error(Code::Blocked, "an open menu of another program holds the keyboard and pointer",
                  "close it with `collapse`, or with `key Escape` in its own window");
    }
    constexpr unsigned held_by_hand = XCB_MOD_MASK_SHIFT | XCB_MOD_MASK_CONTROL | XCB_MOD_MASK_1 |
                                      XCB_MOD_MASK_4 | XCB_MOD_MASK_5;
    const Deadline patience = deadline.within(time_to_clean_up);
    while ((pointer_state(deadline).mask & held_by_hand) != 0) {
      if (patience.passed())
        throw Error(Code::Blocked, "a modifier key is being held down",
                    "release it, and try again");
      patience.sleep(Deadline::max_block_time);
    }
  }

  void press_chord(const Chord& chord) override {
    if (!upcoming_.empty()) upcoming_.pop_front();
    std::vector<xcb_keycode_t> keys;
    for (const NamedKey modifier : modifier_keys) {
      if (chord.modifiers.has(modifier)) add_keys(keys, modifier);
    }
    // For Ctrl+A, a person with a Russian layout presses the key that is A in their Latin layout.
    const bool is_shortcut = chord.modifiers.has_any({NamedKey::Control, NamedKey::Alt}) && keymap_;
    if (const auto key =
            is_shortcut ? keymap_->key_in_other_layout(keysym_of(chord.key)) : std::nullopt) {
      keys.push_back(static_cast<xcb_keycode_t>(*key));
    } else {
      add_keys(keys, chord.key);
    }
    std::erase_if(keys, [&](xcb_keycode_t key) { return journal_.has(Change::KeyDown, key); });
    for (const xcb_keycode_t key : keys) fake_input(x_, XCB_KEY_PRESS, key);
    for (const xcb_keycode_t key : std::views::reverse(keys)) fake_input(x_, XCB_KEY_RELEASE, key);
    xcb_flush(x_.get());
  }

  void set_key(const Key& key, bool down) override {
    std::vector<xcb_keycode_t> keys;
    add_keys(keys, key);
    // Any Shift or AltGr that the character needs is down only while its key goes down.
    const xcb_keycode_t own = keys.back();
    keys.pop_back();
    std::erase_if(
        keys, [&](xcb_keycode_t other) { return !down || journal_.has(Change::KeyDown, other); });
    journal_.note(Change::KeyDown, own);
    for (const xcb_keycode_t other : keys) fake_input(x_, XCB_KEY_PRESS, other);
    if (down) {
      fake_input(x_, XCB_KEY_PRESS, own);
    } else {
      journal_.undo(Change::KeyDown, own);
    }
    for (const xcb_keycode_t other : keys) fake_input(x_, XCB_KEY_RELEASE, other);
    xcb_flush(x_.get());
  }

  void set_button(Button button, bool down) override {
    constexpr auto numbers = std::to_array<std::uint8_t>({1, 3, 2, 8, 9});
    const std::uint8_t code = physical(numbers.at(static_cast<std::size_t>(button)));
    journal_.note(Change::ButtonDown, code);
    if (down) {
      fake_input(x_, XCB_BUTTON_PRESS, code);
    } else {
      journal_.undo(Change::ButtonDown, code);
    }
    xcb_flush(x_.get());
  }

  void move(Point point) override {
    fake_input(x_, XCB_MOTION_NOTIFY, 0, point);
    xcb_flush(x_.get());
  }

  void turn_wheel(Direction direction) override {
    constexpr auto numbers = std::to_array<std::uint8_t>({4, 5, 6, 7});
    const std::uint8_t code = physical(numbers.at(static_cast<std::size_t>(direction)));
    fake_input(x_, XCB_BUTTON_PRESS, code);
    fake_input(x_, XCB_BUTTON_RELEASE, code);
    xcb_flush(x_.get());
  }

  Point pointer() override {
    const xcb_query_pointer_reply_t state = pointer_state(Deadline(time_to_clean_up));
    return {state.root_x, state.root_y};
  }

  /// Waits until the program has handled the input. A program looks a key up only when it handles
  /// that key, so a borrowed key must keep its meaning until then.
  void flush() override {
    constexpr Duration blind_wait{80};
    const Deadline deadline(time_to_clean_up);
    for (const xcb_window_t window : focus_lineage(x_, deadline)) {
      if (!await_program(x_, window, deadline)) continue;
      if (!keymap_ || receiver_.native_id.key.empty()) return;
      atspi::await_pending_keys(bus_, receiver_, Deadline(unresponsive_after * 4));
      await_program(x_, window, deadline);
      return;
    }
    if (!borrowed_.empty()) deadline.sleep(blind_wait);
  }

 private:
  xcb_query_pointer_reply_t pointer_state(Deadline deadline) {
    const auto reply =
        x_.await<xcb_query_pointer_reply_t>(xcb_query_pointer(x_.get(), x_.root()), deadline);
    return reply ? *reply : xcb_query_pointer_reply_t{};
  }

  /// Returns the physical button to press, because a left-handed user has swapped the buttons.
  std::uint8_t physical(std::uint8_t logical) {
    const auto reply = x_.await<xcb_get_pointer_mapping_reply_t>(xcb_get_pointer_mapping(x_.get()),
                                                                 Deadline(time_to_clean_up));
    if (!reply) return logical;
    const std::span map(xcb_get_pointer_mapping_map(reply.get()), reply->map_len);
    const auto found = std::ranges::find(map, logical);
    return found == map.end() ? logical : static_cast<std::uint8_t>(found - map.begin() + 1);
  }

  void add_keys(std::vector<xcb_keycode_t>& keys, const Key& key) {
    if (!keymap_) keymap_ = read_keymap(x_, Deadline(time_to_clean_up));
    if (std::holds_alternative<char32_t>(key) && !std::exchange(caps_lock_is_off_, true) &&
        (pointer_state(Deadline(time_to_clean_up)).mask & XCB_MOD_MASK_LOCK) != 0) {
      journal_.note(Change::CapsLockOff);
      set_caps_lock(x_, false);
    }
    const xcb_keysym_t keysym = keysym_of(key);
    const std::vector<KeyCode>* known = keymap_->keys_for(keysym);
    for (const KeyCode code : known != nullptr ? *known : std::vector{borrowed_key(keysym)}) {
      if (std::ranges::find(keys, code) == keys.end())
        keys.push_back(static_cast<xcb_keycode_t>(code));
    }
    if (key != Key(NamedKey::CapsLock)) return;
    // The Caps Lock key must toggle the user's original state, so that state is restored first.
    journal_.undo(Change::CapsLockOff);
    caps_lock_is_off_ = false;
  }

  KeyCode borrowed_key(xcb_keysym_t keysym) {
    const std::vector<KeyCode>& spare = keymap_->spare_keys();
    if (spare.empty()) {
      throw Error(Code::Unsupported, "the keyboard layout lacks a character, and has no spare key",
                  "use `fill`");
    }
    if (std::ranges::find(borrowed_, keysym) == borrowed_.end()) {
      if (borrowed_.size() == spare.size()) {
        flush();
        borrowed_.clear();
      }
      borrow(keysym);
      for (auto next = upcoming_.begin();
           next != upcoming_.end() && borrowed_.size() < spare.size(); ++next)
        borrow(keysym_of(next->key));
      // A program may look keys up over a second connection, which learns of the change later.
      // Chromium 156 does that.
      flush();
    }
    return spare[static_cast<std::size_t>(std::ranges::find(borrowed_, keysym) -
                                          borrowed_.begin())];
  }

  /// Binds the next spare key to the keysym, unless some key already produces it.
  void borrow(xcb_keysym_t keysym) {
    if (keymap_->keys_for(keysym) != nullptr ||
        std::ranges::find(borrowed_, keysym) != borrowed_.end())
      return;
    const auto key = static_cast<xcb_keycode_t>(keymap_->spare_keys()[borrowed_.size()]);
    journal_.note(Change::KeyBorrowed, key);
    bind_key(x_, key, keysym);
    borrowed_.push_back(keysym);
  }

  Connection& x_;
  sd_bus* bus_;
  Window receiver_;
  std::unique_ptr<FileLock> lock_;
  Journal journal_;
  std::optional<Keymap> keymap_;
  bool caps_lock_is_off_ = false;
  /// These are the keysyms that the first spare keys are bound to now.
  std::vector<xcb_keysym_t> borrowed_;
  /// These are the chords that `prepare` announced and that have not been pressed yet.
  std::deque<Chord> upcoming_;
};

class XTestInput : public Input {
 public:
  XTestInput(Connection& x, sd_bus* bus, const Context& context, Deadline deadline)
      : x_(x),
        bus_(bus),
        journal_(formatted("{}/input-{:x}", state_folder(context, "locks"),
                           Hasher().add(variable(context.environment, "DISPLAY")).digest())) {
    if (!path_exists(journal_)) return;
    if (const auto lock = lock_file(journal_ + ".lock", deadline.within(Duration{0}))) {
      const Journal left_behind(x, journal_, deadline);
    }
  }

  std::unique_ptr<InputLease> acquire(Deadline deadline) override {
    std::unique_ptr<FileLock> lock = lock_file(journal_ + ".lock", deadline);
    return lock ? std::make_unique<XTestLease>(x_, bus_, std::move(lock), journal_, deadline)
                : nullptr;
  }

 private:
  Connection& x_;
  sd_bus* bus_;
  std::string journal_;
};

}  // namespace

std::unique_ptr<Input> make_input(Connection& x, sd_bus* accessibility_bus, const Context& context,
                                  Deadline deadline) {
  return std::make_unique<XTestInput>(x, accessibility_bus, context, deadline);
}

bool is_focused_inner_dialog(const Window& window) {
  return window.window_handle == 0 && window.focused;
}

void require_x11_window(const Window& window) {
  if (window.window_handle != 0 || window.kind == WindowKind::Popup) return;
  throw Error(Code::Unsupported, "the X server does not show this window",
              "use `click` and `fill`, which need only accessibility");
}

}  // namespace deskhand::x11
