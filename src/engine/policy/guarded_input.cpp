// Real input under a policy: each key and button checks its receiver as it goes down.

#include <algorithm>

#include "base/format.hpp"
#include "engine/policy/guarded_devices.hpp"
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

class GuardedLease : public InputLease {
 public:
  GuardedLease(Scope& scope, std::unique_ptr<InputLease> lease)
      : scope_(scope), lease_(std::move(lease)) {}
  GuardedLease(const GuardedLease&) = delete;
  GuardedLease& operator=(const GuardedLease&) = delete;
  ~GuardedLease() override {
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
    lease_->prepare(window, chords, deadline);
  }

  void press_chord(const Chord& chord) override {
    require_receiver(chord);
    lease_->press_chord(chord);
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
    lease_->set_key(key, down);
  }

  void set_button(Button button, bool down) override {
    if (!down && !buttons_.has(button)) return;
    if (down) require_allowed_under_pointer();
    if (down && buttons_.empty()) pressed_at_ = lease_->pointer();
    const bool strayed = !down && take_back_stray_drag();
    buttons_.set(button, down);
    lease_->set_button(button, down);
    if (strayed)
      throw scope_.policy.denial("the drag ended over another program, and was taken back")
          .after_delivery();
  }

  void turn_wheel(Direction direction) override {
    require_allowed_under_pointer();
    lease_->turn_wheel(direction);
  }

  void move(Point point) override { lease_->move(point); }
  Point pointer() override { return lease_->pointer(); }
  void flush() override { lease_->flush(); }

 private:
  /// These checks must also run once the command's own time is up.
  static Deadline moment() { return Deadline(unresponsive_after * 2); }

  void require_not_for_shell(const Chord& chord) const {
    if (is_for_shell(chord))
      throw scope_.policy.denial(
          formatted("{} works the shell, not an allowed program", to_string(chord)));
  }

  void require_receiver(Chord chord) {
    chord.modifiers = Flags<NamedKey>::from_bits(chord.modifiers.bits() | modifiers_.bits());
    require_not_for_shell(chord);
    if (!scope_.has_keyboard(moment()))
      throw scope_.policy.denial("no allowed program has the keyboard focus");
  }

  bool is_over_allowed() {
    const std::optional<StackedWindow> stacked =
        scope_.platform.screen().window_at(lease_->pointer(), moment());
    return stacked && scope_.has(*stacked, moment());
  }

  void require_allowed_under_pointer() {
    if (!is_over_allowed())
      throw scope_.policy.denial("the pointer is not over an allowed program");
  }

  /// A click may have closed its own window, and leaves the pointer where it was.
  bool take_back_stray_drag() {
    if (lease_->pointer() == pressed_at_ || is_over_allowed()) return false;
    lease_->move(pressed_at_);
    lease_->flush();
    return true;
  }

  Scope& scope_;
  std::unique_ptr<InputLease> lease_;
  Flags<NamedKey> modifiers_;
  Flags<Button> buttons_;
  Point pressed_at_;
};

class GuardedInput : public Input {
 public:
  explicit GuardedInput(Scope& scope) : scope_(scope) {}

  std::unique_ptr<InputLease> acquire(Deadline deadline) override {
    scope_.policy.require_writable("real input");
    std::unique_ptr<InputLease> lease = scope_.platform.input().acquire(deadline);
    if (!lease || !scope_.policy.allowlist) return lease;
    return std::make_unique<GuardedLease>(scope_, std::move(lease));
  }

 private:
  Scope& scope_;
};

}  // namespace

std::unique_ptr<Input> guarded_input(Scope& scope) { return std::make_unique<GuardedInput>(scope); }

}  // namespace deskhand
