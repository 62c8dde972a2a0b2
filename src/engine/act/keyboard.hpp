// The real keyboard, behind the checks that keep it on the intended window.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/act/action.hpp"
#include "platform/input.hpp"

namespace deskhand {

/// Throws `policy_denied` under `--headless`, and for the caller's own terminal.
void require_real_input(const Session& session, const Window& window);

/// The keyboard and pointer, which no other command gets until every copy is let go. A session that
/// has them already gets the same again.
std::shared_ptr<InputLease> acquire_input(Session& session);

/// Returns once `window` has the keyboard.
void bring_to_front(Session& session, const Window& window);

/// Brings the window forward and gives the control the focus, by a click if nothing else will.
Via give_focus(Session& session, const ResolvedTarget& target);

enum class FocusMay : std::uint8_t {
  NotMove,
  MoveWithinProgram,
  /// The window must have it already, and keep it.
  NotBeTaken,
};

/// Stops, and throws with the count that was sent, if the focus leaves.
void press_keys(Session& session, const Window& window, const std::vector<Chord>& keys,
                FocusMay focus = FocusMay::NotMove);

}  // namespace deskhand
