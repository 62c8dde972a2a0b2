// The real keyboard and pointer, behind the checks that keep them on the intended window.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/action.hpp"

namespace deskhand {

/// Throws `policy_denied` under `--headless`, and for the caller's own terminal.
void require_real_input(const Session& session, const Window& window);

/// Returns once `window` has the keyboard.
void bring_to_front(Session& session, const Window& window);

/// Brings the window forward and gives the control the focus, by a click if nothing else will.
Via give_focus(Session& session, const Located& target);

void click_on(Session& session, const Located& target);

enum class FocusMay : std::uint8_t { NotMove, MoveWithinProgram };

/// Into `target`'s window. Stops, and throws with the count that was sent, if the focus leaves.
void press_keys(Session& session, const Located& target, const std::vector<Chord>& keys,
                FocusMay focus = FocusMay::NotMove);

}  // namespace deskhand
