#include "platform/linux/x11_input.hpp"

#include <xcb/xtest.h>

#include <algorithm>

#include "model/error.hpp"
#include "model/format.hpp"
#include "model/hash.hpp"
#include "model/text.hpp"
#include "platform/files.hpp"
#include "platform/linux/delay_load.hpp"
#include "platform/linux/posix.hpp"
#include "platform/linux/x11_keymap.hpp"
#include "platform/linux/x11_windows.hpp"

namespace deskhand::x11 {
namespace {

DELAY_LOAD("libxcb-xtest.so.0", xcb_test_fake_input);

constexpr std::uint8_t left_button = 1;
/// For clean-up, which must run even when the command is cancelled or out of time.
constexpr Duration grace{3000};

void fake(Connection& x, std::uint8_t type, std::uint8_t detail, Point point = {}) {
  xcb_test_fake_input(x.get(), type, detail, XCB_CURRENT_TIME, x.root(),
                      static_cast<std::int16_t>(point.x), static_cast<std::int16_t>(point.y), 0);
}

std::vector<xcb_keycode_t> keys_down(Connection& x, Deadline deadline) {
  const auto map = x.await<xcb_query_keymap_reply_t>(xcb_query_keymap(x.get()), deadline);
  std::vector<xcb_keycode_t> keys;
  for (unsigned key = 0; map && key < 8 * std::size(map->keys); ++key) {
    if (((map->keys[key / 8] >> (key % 8)) & 1) != 0)
      keys.push_back(static_cast<xcb_keycode_t>(key));
  }
  return keys;
}

/// One use of the keyboard and pointer. Its journal lists what must be put back, and is left
/// behind only by a kill.
class Turn {
 public:
  Turn(Connection& x, std::string journal, Deadline deadline)
      : x_(x), journal_(std::move(journal)), lock_(lock_file(journal_ + ".lock", deadline)) {
    if (!lock_) {
      throw Error(Code::Timeout, "another deskhand command is still using the keyboard",
                  "try again when it has finished");
    }
    undo_leftovers(x_, journal_, deadline);
    note("");
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  ~Turn() {
    try {
      undo(x_, entries_);
      x_.sync(Deadline(grace));
      remove_file(journal_);
    } catch (const Error&) {
      // The journal stays, and the next command tries again.
      lock_.reset();
    }
  }

  void switch_caps_lock_off() {
    note("caps ");
    set_caps_lock(x_, false);
  }

  void borrow(xcb_keycode_t key, xcb_keysym_t keysym) {
    const std::string entry = formatted("key:{} ", key);
    if (entries_.find(entry) == std::string::npos) note(entry);
    bind_key(x_, key, keysym);
  }

  /// The caller holds the lock.
  static void undo_leftovers(Connection& x, const std::string& journal, Deadline deadline) {
    constexpr std::size_t largest_journal = 4096;
    const std::optional<std::string> entries = read_file(journal, largest_journal);
    if (!entries) return;
    for (const xcb_keycode_t key : keys_down(x, deadline)) fake(x, XCB_KEY_RELEASE, key);
    fake(x, XCB_BUTTON_RELEASE, left_button);
    undo(x, *entries);
    x.sync(deadline);
    remove_file(journal);
  }

 private:
  void note(std::string_view entry) {
    entries_ += entry;
    replace_file(journal_, entries_, Durability::SurvivesKill);
  }

  static void undo(Connection& x, std::string_view entries) {
    for (const std::string_view entry : split(entries, ' ')) {
      if (entry == "caps") set_caps_lock(x, true);
      if (const auto key =
              entry.starts_with("key:") ? parse_integer(entry.substr(4)) : std::nullopt) {
        bind_key(x, static_cast<xcb_keycode_t>(*key), XCB_NO_SYMBOL);
      }
    }
  }

  Connection& x_;
  std::string journal_;
  std::unique_ptr<FileLock> lock_;
  std::string entries_;
};

class Typist {
 public:
  Typist(Connection& x, Turn& turn, Deadline deadline) : x_(x), turn_(turn), keymap_(x, deadline) {
    if (keymap_.has_caps_lock_on()) turn.switch_caps_lock_off();
  }

  /// A chord's presses and releases leave in one write, so that a kill cannot part them.
  void strike(const Chord& chord) {
    std::vector<xcb_keycode_t> keys;
    for (const NamedKey modifier :
         {NamedKey::Control, NamedKey::Alt, NamedKey::Super, NamedKey::Shift}) {
      if (chord.modifiers.has(modifier)) add_keys(keys, keysym_of(modifier));
    }
    add_keys(keys, keysym_of(chord.key));
    for (const xcb_keycode_t key : keys) fake(x_, XCB_KEY_PRESS, key);
    std::ranges::reverse(keys);
    for (const xcb_keycode_t key : keys) fake(x_, XCB_KEY_RELEASE, key);
    xcb_flush(x_.get());
  }

  /// Programs look a key up when they get to it, so a borrowed key must keep its meaning till then.
  void let_program_catch_up() {
    constexpr Duration blind_wait{80};
    const Deadline deadline(grace);
    for (const xcb_window_t window : focus_lineage(x_, deadline)) {
      if (await_program(x_, window, deadline)) return;
    }
    if (!borrowed_.empty()) deadline.sleep(blind_wait);
  }

 private:
  void add_keys(std::vector<xcb_keycode_t>& keys, xcb_keysym_t keysym) {
    const std::vector<xcb_keycode_t>* known = keymap_.keys_for(keysym);
    for (const xcb_keycode_t key : known != nullptr ? *known : std::vector{borrowed_key(keysym)}) {
      if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
  }

  xcb_keycode_t borrowed_key(xcb_keysym_t keysym) {
    const std::vector<xcb_keycode_t>& spare = keymap_.spare_keys();
    if (spare.empty()) {
      throw Error(Code::Unsupported, "the keyboard layout lacks a character, and has no spare key",
                  "use `fill`")
          .after_delivery();
    }
    auto place = std::ranges::find(borrowed_, keysym);
    if (place == borrowed_.end()) {
      if (borrowed_.size() == spare.size()) {
        let_program_catch_up();
        borrowed_.clear();
      }
      turn_.borrow(spare[borrowed_.size()], keysym);
      place = borrowed_.insert(borrowed_.end(), keysym);
    }
    return spare[static_cast<std::size_t>(place - borrowed_.begin())];
  }

  Connection& x_;
  Turn& turn_;
  Keymap keymap_;
  /// What the first spare keys stand for now.
  std::vector<xcb_keysym_t> borrowed_;
};

class XTestInput : public Input {
 public:
  XTestInput(Connection* x, const Context& context, Deadline deadline)
      : x_(x),
        journal_(formatted("{}/input-{:x}", state_folder(context, "locks"),
                           Hasher().add(variable(context.environment, "DISPLAY")).digest())) {
    if (x == nullptr || !path_exists(journal_)) return;
    if (const auto lock = lock_file(journal_ + ".lock", deadline.within(Duration{0}))) {
      Turn::undo_leftovers(*x, journal_, deadline);
    }
  }

  std::size_t press(const Window& window, std::span<const Chord> chords,
                    const std::function<bool()>& may_go_on, Deadline deadline) override {
    // A program that falls far behind would go on typing after we have stopped.
    constexpr std::size_t most_unread = 64;
    require_xtest(window);
    Turn turn(*x_, journal_, deadline);
    await_free_input(window, deadline);
    Typist typist(*x_, turn, deadline);
    std::size_t sent = 0;
    try {
      while (sent < chords.size() && !deadline.passed() && !deadline.cancelled() && may_go_on()) {
        const Chord& chord = chords[sent++];
        typist.strike(chord);
        const bool may_move_focus =
            !chord.modifiers.empty() || !std::holds_alternative<char32_t>(chord.key);
        if (may_move_focus || sent % most_unread == 0) typist.let_program_catch_up();
      }
    } catch (Error& error) {
      if (!deadline.passed() && !deadline.cancelled()) throw std::move(error).after_delivery();
    }
    typist.let_program_catch_up();
    return sent;
  }

  void click(const Window& window, Point point, Deadline deadline) override {
    require_xtest(window);
    const Turn turn(*x_, journal_, deadline);
    await_free_input(window, deadline);
    const std::vector<xcb_window_t> under = windows_at(*x_, point, deadline);
    const bool is_under = window.kind == WindowKind::Popup
                              ? belongs_to_process(*x_, under, window.process.pid, deadline)
                              : std::ranges::find(under, window.native_id) != under.end();
    if (!is_under) {
      throw Error(Code::Blocked, "another window covers the control, or it is off the screen",
                  "close what covers it, or leave out --headed");
    }
    fake(*x_, XCB_MOTION_NOTIFY, 0, point);
    fake(*x_, XCB_BUTTON_PRESS, left_button);
    fake(*x_, XCB_BUTTON_RELEASE, left_button);
    x_->sync(Deadline(grace));
    await_program(*x_, static_cast<xcb_window_t>(window.native_id), Deadline(grace));
  }

 private:
  void require_xtest(const Window& window) const {
    require_x11_window(x_, window);
    if (!can_fake_input(*x_)) {
      throw Error(Code::Unsupported, "this X server has no XTEST extension, and so takes no input",
                  "use `click` and `fill`, or a private desktop (`desktop start`)");
    }
  }

  /// A modifier that the user holds would change what our keys mean, and a grab where they go.
  void await_free_input(const Window& window, Deadline deadline) {
    if (is_grabbed_by_another(*x_, window.process.pid, deadline)) {
      throw Error(Code::Blocked, "an open menu of another program holds the keyboard and pointer",
                  "close it with `collapse`, or with `key Escape` in its own window");
    }
    constexpr unsigned held_by_hand = XCB_MOD_MASK_SHIFT | XCB_MOD_MASK_CONTROL | XCB_MOD_MASK_1 |
                                      XCB_MOD_MASK_4 | XCB_MOD_MASK_5;
    const Deadline patience = deadline.within(grace);
    for (;;) {
      const auto pointer =
          x_->await<xcb_query_pointer_reply_t>(xcb_query_pointer(x_->get(), x_->root()), deadline);
      if (!pointer || (pointer->mask & held_by_hand) == 0) return;
      if (patience.passed()) {
        throw Error(Code::Blocked, "a modifier key is being held down",
                    "release it, and try again");
      }
      patience.sleep(Deadline::longest_block);
    }
  }

  Connection* x_;
  std::string journal_;
};

}  // namespace

std::unique_ptr<Input> make_input(Connection* x, const Context& context, Deadline deadline) {
  return std::make_unique<XTestInput>(x, context, deadline);
}

bool can_fake_input(Connection& x) {
  const std::string name = "XTEST";
  const auto extension = x.await<xcb_query_extension_reply_t>(
      xcb_query_extension(x.get(), static_cast<std::uint16_t>(name.size()), name.c_str()),
      Deadline(longest_silence));
  return extension && extension->present != 0;
}

void require_x11_window(const Connection* x, const Window& window) {
  if (x != nullptr && (window.native_id != 0 || window.kind == WindowKind::Popup)) return;
  throw Error(Code::Unsupported,
              "real input and window focus need X11, and no X server shows this window",
              "use `click` and `fill`, which work on Wayland too, or a private desktop");
}

}  // namespace deskhand::x11
