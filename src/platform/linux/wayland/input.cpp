#include "platform/linux/wayland/input.hpp"

#include <linux/input-event-codes.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/window_queries.hpp"
#include "platform/linux/atspi/windows.hpp"
#include "platform/linux/wayland/clipboard.hpp"
#include "platform/linux/wayland/seat_use.hpp"

namespace deskhand::wayland {
namespace {

Error missing_key(const Key& key, const std::string& more = "") {
  return {Code::Unsupported,
          formatted("the keyboard cannot be trusted to type {}: a layout lacks it, or Caps Lock is "
                    "on{}",
                    quote(to_string(Chord{{}, key})), more),
          "use `fill`, or `clipboard set` and the program's own keys for pasting"};
}

class WaylandLease : public InputLease {
 public:
  WaylandLease(Compositor& compositor, Routes& routes, Accessibility& accessibility,
               std::shared_ptr<FileLock> lock)
      : compositor_(compositor),
        routes_(routes),
        accessibility_(accessibility),
        lock_(std::move(lock)) {}
  WaylandLease(const WaylandLease&) = delete;
  WaylandLease& operator=(const WaylandLease&) = delete;

  ~WaylandLease() override {
    try {
      unpasted_.clear();
      while (!held_.empty()) set(Held(held_.back()), false);
    } catch (const std::exception&) {
      // The compositor releases everything when the virtual devices go.
      return;
    }
  }

  void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) override {
    Seat& devices = routes_.seat(deadline).get(deadline);
    paste_pending_text();
    receiver_ = window;
    upcoming_.assign(chords.begin(), chords.end());
    next_ = typed_until_ = 0;
    paste_chord_.reset();
    for (const Chord& chord : chords) {
      if (can_press(devices, chord)) continue;
      if (!is_text(chord)) throw missing_key(chord.key);
      if (routes_.selection(deadline).refusal())
        throw missing_key(chord.key, ", and this desktop has no clipboard to paste it from");
    }
  }

  void press_chord(const Chord& chord) override {
    const std::span<const Chord> rest = std::span(upcoming_).subspan(next_);
    if (!rest.empty()) ++next_;
    const bool may_be_pasted = is_text(chord) && held_.empty();
    if (may_be_pasted && !paste_chord_) plan_paste_if_needed(chord, rest);
    if (may_be_pasted && paste_chord_) {
      unpasted_ += std::get<char32_t>(chord.key);
      return;
    }
    paste_pending_text();
    paste_chord_.reset();
    if (!can_press(seat(), chord)) throw missing_key(chord.key);
    seat().expect(rest.empty() ? std::span(&chord, 1) : rest);
    press_with_held_keys(chord);
  }

  void set_key(const Key& key, bool down) override {
    if (down && !seat().has_key(key, !held_.empty())) throw missing_key(key);
    set(key, down);
  }

  void set_button(Button button, bool down) override { set(button, down); }

  void move(Point point) override {
    paste_pending_text();
    const std::vector<Output>& outputs = compositor_.outputs(event_deadline());
    const auto monitor = std::ranges::find_if(
        outputs, [&](const Output& one) { return one.display.rect.contains(point); });
    // A glide may cross a gap between two monitors.
    if (monitor == outputs.end()) return;
    // A pointer that enters a surface is not reported as moving, and a menu of GTK 3 waits for a
    // movement. Both positions lie inside the pixel, so that rounding cannot leave it.
    for (const double inside : {0.4, 0.25})
      seat().move(*monitor, point.x + inside, point.y + inside);
    pointer_ = point;
  }

  void turn_wheel(Direction direction) override {
    paste_pending_text();
    seat().turn_wheel(direction);
  }

  Point pointer() override {
    if (!pointer_) pointer_ = routes_.windows().get(event_deadline()).pointer(event_deadline());
    if (pointer_) return *pointer_;
    throw Error(Code::Unsupported, "this Wayland compositor does not tell where the pointer is",
                "begin with a move that takes no time");
  }

  void flush() override {
    paste_pending_text();
    await_program();
  }

 private:
  using Held = std::variant<Key, Button>;

  Seat& seat() { return routes_.seat(event_deadline()).get(event_deadline()); }

  bool can_press(Seat& devices, const Chord& chord) const {
    const bool is_shortcut =
        !held_.empty() || chord.modifiers.has_any({NamedKey::Control, NamedKey::Alt});
    return devices.has_key(chord.key, is_shortcut);
  }

  void set(const Held& what, bool down) {
    constexpr auto codes =
        std::to_array<std::uint32_t>({BTN_LEFT, BTN_RIGHT, BTN_MIDDLE, BTN_SIDE, BTN_EXTRA});
    paste_pending_text();
    paste_chord_.reset();
    if (down == is_held(what)) return;
    std::erase(held_, what);
    if (down) held_.push_back(what);
    compositor_.is_button_down = std::ranges::any_of(
        held_, [](const Held& one) { return std::holds_alternative<Button>(one); });
    if (const auto* key = std::get_if<Key>(&what)) {
      seat().set_key(*key, down);
    } else {
      seat().set_button(codes.at(static_cast<std::size_t>(std::get<Button>(what))), down);
    }
  }

  bool is_held(const Held& what) const { return std::ranges::find(held_, what) != held_.end(); }

  void press_with_held_keys(Chord chord) {
    for (const NamedKey modifier : modifier_keys) {
      if (is_held(Key(modifier))) chord.modifiers.set(modifier, false);
    }
    press(seat(), chord);
  }

  void await_program() {
    // The compositor and accessibility reach a program over different sockets, so the compositor
    // gets a head start.
    constexpr Duration delivery_time{10};
    seat().sync();
    event_deadline().sleep(delivery_time);
    if (!receiver_.native_id.key.empty())
      atspi::await_pending_keys(compositor_.accessibility_bus, receiver_,
                                Deadline(unresponsive_after * 4));
  }

  /// A stretch of text is pasted whole if the keyboard lacks any of its characters, so that a
  /// refusal comes before its first character.
  void plan_paste_if_needed(const Chord& chord, std::span<const Chord> rest) {
    if (typed_until_ > next_ && can_press(seat(), chord)) return;
    if (rest.empty()) rest = std::span(&chord, 1);
    const auto end = std::ranges::find_if_not(rest, is_text);
    const auto missing =
        std::find_if(rest.begin(), end, [&](const Chord& one) { return !can_press(seat(), one); });
    typed_until_ = next_ + static_cast<std::size_t>(end - rest.begin());
    if (missing == end) return;
    const Deadline deadline(unresponsive_after * 4);
    await_program();
    paste_chord_ = paste_chord_for_focus(missing->key, deadline);
  }

  /// Outside a text field, the keys for pasting may do anything, such as making a file.
  Chord paste_chord_for_focus(const Key& missing, Deadline deadline) {
    const Tree tree = accessibility_.read(receiver_, {}, deadline);
    for (const Node& node : std::views::reverse(tree.nodes)) {
      if (!node.states.has(State::Focused)) continue;
      if (atspi::is_terminal(compositor_.accessibility_bus, node.native_id, deadline))
        return {{NamedKey::Control, NamedKey::Shift}, U'v'};
      if (Roles{Role::Edit, Role::Spinner}.has(node.role)) return {{NamedKey::Control}, U'v'};
    }
    throw missing_key(missing, ", and no text field has the focus to paste it into");
  }

  void paste_pending_text() {
    if (unpasted_.empty()) return;
    const std::string text = encode_utf8(std::exchange(unpasted_, {}));
    Selection& selection = routes_.selection(event_deadline()).get(event_deadline());
    const auto press_paste = [&] {
      // The focus may have left since the characters were collected.
      if (!routes_.windows().get(event_deadline()).has_keyboard(receiver_, event_deadline())) {
        throw Error(Code::Failed, "the window lost the focus before all of the text was pasted",
                    "see what arrived with `snapshot`, and send the rest");
      }
      press(seat(), *paste_chord_);
    };
    if (paste_text(compositor_.context_for_helper(), selection, text, press_paste)) return;
    throw Error(Code::Failed,
                "the keyboard layout lacks a part of the text, and the program did not take it as "
                "a paste",
                "see what arrived with `snapshot`, and use `fill`")
        .after_delivery();
  }

  Compositor& compositor_;
  Routes& routes_;
  Accessibility& accessibility_;
  std::shared_ptr<FileLock> lock_;
  Window receiver_;
  /// These are the keys and buttons that are down, the newest last.
  std::vector<Held> held_;
  std::optional<Point> pointer_;
  /// These are the chords that `prepare` announced, and the index of the next chord to be pressed.
  std::vector<Chord> upcoming_;
  std::size_t next_ = 0;
  /// The keyboard is known to have every character from the current chord up to this index.
  std::size_t typed_until_ = 0;
  /// This is set while the current stretch of text is being pasted.
  std::optional<Chord> paste_chord_;
  std::u32string unpasted_;
};

class WaylandInput : public Input {
 public:
  WaylandInput(Compositor& compositor, Routes& routes, Accessibility& accessibility)
      : compositor_(compositor), routes_(routes), accessibility_(accessibility) {}

  std::unique_ptr<InputLease> acquire(Deadline deadline) override {
    if (const std::optional<Error>& refusal = routes_.seat(deadline).refusal())
      throw Error(*refusal);
    std::shared_ptr<FileLock> lock = compositor_.try_lock_input(deadline);
    if (!lock) return nullptr;
    return std::make_unique<WaylandLease>(compositor_, routes_, accessibility_, std::move(lock));
  }

 private:
  Compositor& compositor_;
  Routes& routes_;
  Accessibility& accessibility_;
};

}  // namespace

std::unique_ptr<Input> make_input(Compositor& compositor, Routes& routes,
                                  Accessibility& accessibility) {
  return std::make_unique<WaylandInput>(compositor, routes, accessibility);
}

}  // namespace deskhand::wayland
