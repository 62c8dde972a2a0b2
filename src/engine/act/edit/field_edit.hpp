// Enters a field before its value is set, and leaves the field afterwards, as a person does. Many
// programs take a value only when the focus leaves its field.
#pragma once

#include <optional>

#include "engine/act/plan.hpp"

namespace deskhand {

class FieldEdit {
 public:
  /// `field` moves to the new control if the program rebuilds it while its window comes forward.
  FieldEdit(Session& session, ResolvedTarget& field, EditPlan how)
      : session_(session), field_(field), how_(how) {}

  /// Notes where the focus and the foreground are, and moves both to the field.
  void begin();
  /// Ends the edit, returns the focus and the foreground, and sets `sent.committed`.
  void end(SentAction& sent);
  /// Returns the focus and the foreground after the value could not be set.
  void abandon();

 private:
  void raise_window();
  ResolvedTarget check_identity();
  bool has_keyboard();
  std::optional<ResolvedTarget> wait_for_value(const SentAction& sent);
  bool shows_suggestions(const ResolvedTarget& now);
  void submit(const ResolvedTarget& now, SentAction& sent);
  void return_foreground();

  Session& session_;
  ResolvedTarget& field_;
  EditPlan how_;
  /// The window that was in front, if the field's window had to come forward.
  std::optional<Window> foreground_;
  /// The control that gets the focus after the edit.
  NativeId earlier_focus_;
  bool has_entered_ = false;
};

/// The note for a reply with `committed: false`, where `--commit` would end the edit.
inline constexpr const char* open_edit_note =
    "the edit was not ended, so the program may not have the value yet; --commit ends it";
/// The same note for an action that has no `--commit`.
inline constexpr const char* unfocused_control_note =
    "the program may take this value only after the control has had the focus: `focus` it";

}  // namespace deskhand
