// Real input under a policy: each key and button checks its receiver as it goes down.

#include <algorithm>

#include "engine/policy/guarded_devices.hpp"
#include "base/format.hpp"
#include "platform/input.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

/// Whether the shell, and not the window in front, would take it.
bool is_for_shell(const Chord& chord) {
  const auto is = [&](NamedKey key) { return chord.key == Key{key}; };
  const bool with_alt = chord.modifiers.has(NamedKey::Alt);
  const bool with_control = chord.modifiers.has(NamedKey::Control);
  if (chord.modifiers.has(NamedKey::Super) || is(NamedKey::Super) || is(NamedKey::PrintScreen))
    return true;
  if (as_modifier(chord.key)) return false;
  const auto* named = std::get_if<NamedKey>(&chord.key);
  if (named != nullptr && *named >= NamedKey::MediaNext) return true;
  // Alt+F1 to F3 open the launchers of GNOME, Plasma and Xfce, and Alt+Space that of Plasma.
  const auto* function = std::get_if<FunctionKey>(&chord.key);
  return (is(NamedKey::Escape) && (with_alt || with_control)) ||
         (with_alt && (with_control || is(NamedKey::Tab) || chord.key == Key{U' '} ||
                       (function != nullptr && function->number <= 3)));
}

class GuardedTurn : public InputTurn {
 public:
  GuardedTurn(Scope& scope, std::unique_ptr<InputTurn> turn)
      : scope_(scope), turn_(std::move(turn)) {}
  GuardedTurn(const GuardedTurn&) = delete;
  GuardedTurn& operator=(const GuardedTurn&) = delete;
  ~GuardedTurn() override {
    try {
      if (!buttons_.empty()) take_back_stray_drag();
    } catch (const Error&) {
      // The buttons are released all the same.
      return;
    }
  }

  void prepare(const Window& window, std::span<const Chord> chords, Deadline deadline) override {
    scope_.require(window, deadline);
    for (const Chord& chord : chords) require_not_for_shell(chord);
    turn_->prepare(window, chords, deadline);
  }

  void strike(const Chord& chord) override {
    require_receiver(chord);
    turn_->strike(chord);
  }

  void set_key(const Key& key, bool down) override {
    const std::optional<NamedKey> modifier = as_modifier(key);
    // What never went down has no checked receiver.
    if (!down && !(modifier && modifiers_.has(*modifier))) return;
    // It would repeat by itself, wherever the focus goes meanwhile.
    if (!modifier)
      throw Error(Code::PolicyDenied, "under an allowlist, only Ctrl, Alt and Shift may be held",
                  "use `press`");
    if (down) require_receiver({{}, key});
    modifiers_.set(*modifier, down);
    turn_->set_key(key, down);
  }

  void set_button(Button button, bool down) override {
    if (!down && !buttons_.has(button)) return;
    if (down) require_allowed_under_pointer();
    if (down && buttons_.empty()) pressed_at_ = turn_->pointer();
    const bool strayed = !down && take_back_stray_drag();
    buttons_.set(button, down);
    turn_->set_button(button, down);
    if (strayed)
      throw scope_.policy.denial("the drag ended over another program, and was taken back")
          .after_delivery();
  }

  void turn_wheel(Direction direction) override {
    require_allowed_under_pointer();
    turn_->turn_wheel(direction);
  }

  void move(Point point) override { turn_->move(point); }
  Point pointer() override { return turn_->pointer(); }
  void catch_up() override { turn_->catch_up(); }

 private:
  /// These checks must also run once the command's own time is up.
  static Deadline moment() { return Deadline(longest_silence * 2); }

  void require_not_for_shell(const Chord& chord) const {
    if (is_for_shell(chord))
      throw scope_.policy.denial(
          formatted("{} works the shell, not an allowed program", spell(chord)));
  }

  void require_receiver(Chord chord) {
    chord.modifiers = Flags<NamedKey>::from_bits(chord.modifiers.bits() | modifiers_.bits());
    require_not_for_shell(chord);
    if (!scope_.has_keyboard(moment()))
      throw scope_.policy.denial("no allowed program has the keyboard focus");
  }

  bool is_over_allowed() {
    const std::optional<Layer> layer =
        scope_.platform.screen().layer_at(turn_->pointer(), moment());
    return layer && scope_.has(*layer, moment());
  }

  void require_allowed_under_pointer() {
    if (!is_over_allowed())
      throw scope_.policy.denial("the pointer is not over an allowed program");
  }

  /// A click may have closed its own window, and leaves the pointer where it was.
  bool take_back_stray_drag() {
    if (turn_->pointer() == pressed_at_ || is_over_allowed()) return false;
    turn_->move(pressed_at_);
    turn_->catch_up();
    return true;
  }

  Scope& scope_;
  std::unique_ptr<InputTurn> turn_;
  Flags<NamedKey> modifiers_;
  Flags<Button> buttons_;
  Point pressed_at_;
};

class GuardedInput : public Input {
 public:
  explicit GuardedInput(Scope& scope) : scope_(scope) {}

  std::unique_ptr<InputTurn> take_turn(Deadline deadline) override {
    scope_.policy.require_writable("real input");
    std::unique_ptr<InputTurn> turn = scope_.platform.input().take_turn(deadline);
    if (!turn || !scope_.policy.allowlist) return turn;
    return std::make_unique<GuardedTurn>(scope_, std::move(turn));
  }

 private:
  Scope& scope_;
};

}  // namespace

std::unique_ptr<Input> guarded_input(Scope& scope) { return std::make_unique<GuardedInput>(scope); }

}  // namespace deskhand
