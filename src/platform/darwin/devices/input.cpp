#include "platform/darwin/devices/input.hpp"

#include <ranges>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "platform/darwin/ax/element.hpp"
#include "platform/darwin/devices/events.hpp"
#include "platform/darwin/devices/keyboard_layout.hpp"
#include "platform/darwin/permissions.hpp"

namespace deskhand::mac {
namespace {

struct Keystroke {
  KeyPlace place;
  /// This is empty for a shortcut, and for a key that writes nothing.
  std::u16string text;
};

class EventLease : public InputLease {
 public:
  EventLease(const Context& context, std::unique_ptr<FileLock> lock, std::string journal)
      : context_(context), lock_(std::move(lock)), poster_(std::move(journal)) {}

  void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) override {
    require_unlocked();
    require_granted(Permission::PostingEvents);
    receiver_ = window.process.pid;
    for (const Chord& chord : chords) keystroke_for(chord, deadline);
    const Deadline patience = deadline.within(Duration{3000});
    while (poster_.holds_nothing() && EventPoster::has_modifier_down()) {
      if (patience.passed())
        throw Error(Code::Blocked, "a modifier key is being held down",
                    "release it, and try again");
      patience.sleep(Duration{10});
    }
  }

  void press_chord(const Chord& chord) override {
    const Keystroke keystroke = keystroke_for(chord, Deadline(time_for_layout));
    std::vector<KeyCode> held;
    for (const NamedKey modifier : modifier_keys) {
      const bool is_needed = chord.modifiers.has(modifier) || chord.key == Key(modifier) ||
                             (modifier == NamedKey::Shift && keystroke.place.needs_shift);
      if (is_needed && !poster_.is_down(modifier)) held.push_back(code_of(modifier).value_or(0));
    }
    for (const KeyCode code : held) poster_.set_key(code, true);
    if (!as_modifier(chord.key)) poster_.tap_key(keystroke.place.code, keystroke.text);
    for (const KeyCode code : std::views::reverse(held)) poster_.set_key(code, false);
  }

  void set_key(const Key& key, bool down) override {
    // A key that is held must have a place, as the key of a shortcut must.
    poster_.set_key(keystroke_for({{NamedKey::Alt}, key}, Deadline(time_for_layout)).place.code,
                    down);
  }

  void set_button(Button button, bool down) override { poster_.set_button(button, down); }
  void move(Point point) override { poster_.move(point); }
  void turn_wheel(Direction direction) override { poster_.turn_wheel(direction); }
  Point pointer() override { return EventPoster::pointer(); }

  // Nothing tells that a program has taken an event. After a pause, an answer makes that likely.
  void flush() override {
    Clock::sleep(Duration{20});
    if (receiver_ != 0) AxElement::application(receiver_, Deadline(unresponsive_after * 2)).ping();
  }

 private:
  static constexpr Duration time_for_layout{10'000};

  Keystroke keystroke_for(const Chord& chord, Deadline deadline) {
    if (const std::optional<KeyCode> code = code_of(chord.key)) return {{*code}};
    const std::string name = to_string(Chord{{}, chord.key});
    const auto* character = std::get_if<char32_t>(&chord.key);
    if (character == nullptr)
      throw Error(Code::Unsupported, formatted("macOS takes no key {} from a program", name));
    if (!layout_) layout_.emplace(context_, deadline);
    const auto has = [&](NamedKey modifier) {
      return chord.modifiers.has(modifier) || poster_.is_down(modifier);
    };
    const bool is_shortcut = has(NamedKey::Super) || has(NamedKey::Control) || has(NamedKey::Alt) ||
                             has(NamedKey::Shift);
    std::optional<KeyPlace> place = layout_->place_of(*character, has(NamedKey::Super));
    if (!place && has(NamedKey::Control)) place = layout_->place_of(*character, true);
    // A text keeps its true key where it has one, because a remote desktop ignores the text.
    if (!is_shortcut)
      return {place.value_or(KeyPlace{}), utf8_to_utf16(encode_utf8({character, 1}))};
    if (place) return {*place};
    throw Error(Code::BadArgument,
                formatted("the keyboard's layout has no key for {}", quote(name)),
                "use another shortcut, or `menu`");
  }

  const Context& context_;
  std::unique_ptr<FileLock> lock_;
  EventPoster poster_;
  std::optional<KeyboardLayout> layout_;
  std::int64_t receiver_ = 0;
};

class EventInput : public Input {
 public:
  explicit EventInput(const Context& context)
      : context_(context), lock_path_(state_folder(context, "locks") + "/input") {
    // A lease begins by releasing what a killed command has left down.
    if (kind_of_file(journal()) == FileKind::File && is_granted(Permission::PostingEvents))
      EventInput::acquire(Deadline(Duration{0}));
  }

  std::unique_ptr<InputLease> acquire(Deadline deadline) override {
    std::unique_ptr<FileLock> lock = lock_file(lock_path_, deadline);
    return lock ? std::make_unique<EventLease>(context_, std::move(lock), journal()) : nullptr;
  }

 private:
  std::string journal() const { return lock_path_ + "-held"; }

  const Context& context_;
  std::string lock_path_;
};

}  // namespace

std::unique_ptr<Input> make_input(const Context& context) {
  return std::make_unique<EventInput>(context);
}

}  // namespace deskhand::mac
