// Moves the keyboard focus between the controls of the window in front, without operating any
// control. Ending an edit and returning the focus are both such moves.
#pragma once

#include <functional>
#include <optional>

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Returns the innermost control that has the focus, or `no_node`.
NodeIndex focused_control(const Tree& tree);

/// Returns the combo box or spin box around a field, or else the field itself.
NodeIndex whole_field(const Tree& tree, NodeIndex field);

/// Returns whether the focus is on the field or on any part of its combo box or spin box.
bool holds_focus(const ResolvedTarget& field);

/// Runs a step without which the action can go on. Returns false if the step failed.
bool try_step(Session& session, const std::function<void()>& step);

/// Reads the control again until `test` passes or `patience` is over, and returns the last reading.
/// Returns nothing if the control is gone or its program does not answer. `request` says what each
/// reading holds.
std::optional<ResolvedTarget> watch_control(Session& session, const ResolvedTarget& control,
                                            Duration patience,
                                            const std::function<bool(const ResolvedTarget&)>& test,
                                            const ReadRequest& request = {});

/// Which real input may move the focus, in a toolkit whose accessibility cannot move it.
struct FocusTools {
  bool pointer = false;
  /// Keys were typed that may still be on their way. Only another key is sure to arrive after them.
  bool prefers_tab = false;
};

/// Gives the field the focus, and returns the route that was used. Throws if there is no way.
Via enter_field(Session& session, const ResolvedTarget& field, FocusTools tools);

/// Moves the focus out of the field, and then to `earlier`, which may be the field itself. Returns
/// when the focus was seen to have left the field, or nothing if it stayed.
std::optional<Clock::time_point> leave_field(Session& session, const ResolvedTarget& field,
                                             const NativeId& earlier, FocusTools tools);

/// Moves the focus to `earlier`, if that control can still take it. `field` is a new reading.
void return_focus(Session& session, const ResolvedTarget& field, const NativeId& earlier,
                  FocusTools tools);

}  // namespace deskhand
