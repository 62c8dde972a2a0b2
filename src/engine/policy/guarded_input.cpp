// Applies the policy to real input. Before each key or button goes down, the guard checks that an
// allowed program will receive it.

#include <algorithm>

#include "base/format.hpp"
#include "engine/policy/guarded_devices.hpp"
#include "platform/conventions.hpp"
#include "platform/input.hpp"
#include "platform/screen.hpp"

namespace deskhand {
namespace {

class GuardedLease : public InputLease {
 public:
  GuardedLease(Scope& scope, std::unique_ptr<InputLease> lease)
      : scope_(scope), lease_(std::move(lease)) {}
  GuardedLease(const GuardedLease&) = delete;
  GuardedLease& operator=(const GuardedLease&) = delete;
  ~GuardedLease() override {
    try {
      if (!buttons_.empty()) undo_stray_drag();
    } catch (const Error&) {
      // The inner lease still releases the buttons when it is destroyed.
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
    // A key that this lease did not press is not released, because its receiver was never checked.
    if (!down && !(modifier && modifiers_.has(*modifier))) return;
    // Any other held key would auto-repeat into whichever window gets the focus meanwhile.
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
    const bool strayed = !down && undo_stray_drag();
    buttons_.set(button, down);
    lease_->set_button(button, down);
    if (strayed)
      throw scope_.policy.denial("the drag ended over another program, and was taken back");
  }

  void turn_wheel(Direction direction) override {
    require_allowed_under_pointer();
    lease_->turn_wheel(direction);
  }

  void move(Point point) override { lease_->move(point); }
  Point pointer() override { return lease_->pointer(); }
  void flush() override { lease_->flush(); }

 private:
  /// The checks have a deadline of their own, because they must also run after the command's
  /// deadline has passed.
  static Deadline check_deadline() { return Deadline(unresponsive_after * 2); }

  void require_not_for_shell(const Chord& chord) const {
    if (is_shell_shortcut(chord))
      throw scope_.policy.denial(
          formatted("{} works the shell, not an allowed program", to_string(chord)));
  }

  void require_receiver(Chord chord) {
    chord.modifiers = Flags<NamedKey>::from_bits(chord.modifiers.bits() | modifiers_.bits());
    require_not_for_shell(chord);
    if (!scope_.has_keyboard(check_deadline()))
      throw scope_.policy.denial("no allowed program has the keyboard focus");
  }

  bool is_over_allowed() {
    const std::optional<StackedWindow> stacked =
        scope_.platform.screen().window_at(lease_->pointer(), check_deadline());
    return stacked && scope_.has(*stacked, check_deadline());
  }

  void require_allowed_under_pointer() {
    if (!is_over_allowed())
      throw scope_.policy.denial("the pointer is not over an allowed program");
  }

  /// If a drag has ended outside the allowed programs, moves the pointer back to where the drag
  /// began and returns true. A pointer that has not moved is accepted, because a click may have
  /// closed the window that was under it.
  bool undo_stray_drag() {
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
